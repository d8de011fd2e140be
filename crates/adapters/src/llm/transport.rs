//! Bytes to and from a model server, with a limit on length.

use std::time::Duration;

use baton_engine::fault::Fault;
use baton_engine::model::ModelError;
use futures::{Stream, StreamExt, TryStreamExt, stream};
use reqwest::header::{CONTENT_TYPE, SERVER};
use reqwest::{Method, RequestBuilder, Response};
use sse_stream::SseByteStream;
use tokio_util::bytes::Bytes;

use super::Endpoint;
use super::failure::Rejection;
use super::queue::Queue;
use super::seal::Fields;
use super::watch::Watch;
use crate::http;

/// Room for the longest answer of today's models at one token an event. Beyond it, the server is in a loop.
const LONGEST_ANSWER: usize = 64 << 20;
const WARMING_PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Answer<'a> {
    watch: &'a Watch<'a>,
    response: Response,
    length: usize,
}

pub(super) async fn post<'a>(
    watch: &'a Watch<'a>,
    path: &str,
    body: &Fields,
) -> Result<Result<Answer<'a>, Rejection>, ModelError> {
    let endpoint = watch.endpoint;
    let request = request_to(endpoint, Method::POST, path)?.json(body);
    watch.place.send();
    let response = watch.guard(async { request.send().await.map_err(|error| broken(endpoint, &error)) }).await?;
    watch.place.heard_byte();
    note_maker(&response, &watch.place.queue);
    let status = response.status();
    let headers = response.headers().clone();
    let answer = Answer { watch, response, length: 0 };
    if status.is_success() {
        return Ok(Ok(answer));
    }
    let text = answer.text().await.unwrap_or_default();
    Ok(Err(Rejection::of_status(status.as_u16(), &headers, &text)))
}

/// The whole of a short answer, within `patience`.
pub(super) async fn get(endpoint: &Endpoint, path: &str, patience: Duration) -> Result<String, ModelError> {
    let request = request_to(endpoint, Method::GET, path)?.timeout(patience);
    let response = request.send().await.map_err(|error| broken(endpoint, &error))?;
    let status = response.status();
    let headers = response.headers().clone();
    let text = response.text().await.map_err(|error| broken(endpoint, &error))?;
    if status.is_success() {
        Ok(text)
    } else {
        Err(Rejection::of_status(status.as_u16(), &headers, &text).into_error(endpoint))
    }
}

/// Leaves a connection in the pool. Any answer will do, and a failure is left for the real request to report.
pub(super) async fn warm(endpoint: &Endpoint, queue: &Queue) {
    if let Ok(request) = request_to(endpoint, Method::HEAD, "models")
        && let Ok(response) = request.timeout(WARMING_PATIENCE).send().await
    {
        note_maker(&response, queue);
    }
}

fn note_maker(response: &Response, queue: &Queue) {
    if http::header_text(response.headers(), SERVER) == Some("llama.cpp") {
        queue.note_llama_cpp();
    }
}

fn request_to(endpoint: &Endpoint, method: Method, path: &str) -> Result<RequestBuilder, ModelError> {
    let server = &endpoint.server;
    let mut url = server.base_url.clone();
    url.set_path(&format!("{}/{path}", server.base_url.path().trim_end_matches('/')));
    // A redirect to another host would drop the key, but take any other header along.
    let redirects = if endpoint.headers.is_empty() { http::Redirects::Anywhere } else { http::Redirects::SameOrigin };
    let client = http::provider_client(&server.base_url, redirects);
    let mut request = client.map_err(ModelError::lasting)?.request(method, url);
    if let Some(key) = &server.key {
        request = request.bearer_auth(key.expose());
    }
    Ok(request.headers(endpoint.header_map().map_err(ModelError::lasting)?))
}

impl Answer<'_> {
    /// Some servers answer whole when asked for a stream, and some label their streams as plain text.
    pub fn is_stream(&self, asked_for: bool) -> bool {
        let label = http::header_text(self.response.headers(), CONTENT_TYPE).unwrap_or_default();
        let is_labelled_whole = label.contains("json") || label.contains("html");
        label.contains("event-stream") || (asked_for && !is_labelled_whole)
    }

    pub async fn text(self) -> Result<String, ModelError> {
        let chunks: Vec<Bytes> = self.watch.guard(self.chunks().try_collect()).await?;
        Ok(String::from_utf8_lossy(&chunks.concat()).into_owned())
    }

    /// Gives each event's data to `take`, until that says that it was the last or the stream ends.
    pub async fn events(self, mut take: impl FnMut(&str) -> Result<bool, ModelError>) -> Result<(), ModelError> {
        let watch = self.watch;
        let name = &watch.endpoint.server.name;
        // The decoder drops a last event that lacks its blank line.
        let bytes = self.chunks().chain(stream::iter([Ok(Bytes::from_static(b"\n\n"))]));
        let mut events = std::pin::pin!(SseByteStream::new(bytes));
        let broken = |error: sse_stream::Error| {
            let cause = std::error::Error::source(&error).and_then(|cause| cause.downcast_ref::<ModelError>());
            cause.cloned().unwrap_or_else(|| {
                ModelError::transient(Fault::BrokenStream { provider: name.clone(), cause: error.to_string() })
            })
        };
        let read = async {
            while let Some(event) = events.try_next().await.map_err(broken)? {
                let data = event.data.as_deref().unwrap_or_default().trim();
                if data.is_empty() {
                    continue;
                }
                let was_last = take(data)?;
                if was_last {
                    break;
                }
            }
            Ok(())
        };
        watch.guard(read).await
    }

    fn chunks(self) -> impl Stream<Item = Result<Bytes, ModelError>> {
        stream::try_unfold(self, |mut answer| async move {
            let endpoint = answer.watch.endpoint;
            let Some(chunk) = answer.response.chunk().await.map_err(|error| broken(endpoint, &error))? else {
                return Ok(None);
            };
            answer.watch.place.heard_byte();
            answer.length += chunk.len();
            if answer.length > LONGEST_ANSWER {
                let provider = endpoint.server.name.clone();
                return Err(ModelError::lasting(Fault::AnswerTooLarge { provider, mebibytes: LONGEST_ANSWER >> 20 }));
            }
            Ok(Some((chunk, answer)))
        })
    }
}

fn broken(endpoint: &Endpoint, error: &reqwest::Error) -> ModelError {
    let is_lasting = error.is_builder() || error.is_redirect() || http::is_certificate_error(error);
    let fault =
        Fault::ProviderUnreached { provider: endpoint.server.name.clone(), cause: http::fault_of(error).into() };
    ModelError { retry: !is_lasting, ..ModelError::lasting(fault) }
}
