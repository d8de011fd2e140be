//! What the database's certificate has to prove, as libpq's `sslmode` has it.

use std::fmt::Display;
use std::sync::Arc;

use baton_engine::fault::Fault;
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, ring, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};

use super::unusable;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Proof {
    None,
    Issuer,
    IssuerAndName,
}

/// The paths of PEM files.
#[derive(Default)]
pub(super) struct TlsOptions {
    pub root: Option<String>,
    pub certificate: Option<String>,
    pub key: Option<String>,
}

impl TlsOptions {
    pub fn client_config(&self, proof: Proof) -> Result<ClientConfig> {
        #[expect(deprecated, reason = "it is the provider that the rest of Baton uses")]
        let provider = Arc::new(ring::default_provider());
        let issuers = if proof == Proof::None { None } else { Some(self.issuers(&provider)?) };
        let verifier = Verifier { issuers, proof, provider: provider.clone() };
        let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let builder =
            builder.map_err(wrong("sslmode"))?.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
        let Some(chain) = &self.certificate else { return Ok(builder.with_no_client_auth()) };
        let key = self.key.as_ref().unwrap_or(chain);
        let key = PrivateKeyDer::from_pem_file(key).map_err(unreadable(key))?;
        builder.with_client_auth_cert(certificates(chain)?, key).map_err(wrong("sslcert"))
    }

    /// Those of `sslrootcert`, or else the system's.
    fn issuers(&self, provider: &Arc<CryptoProvider>) -> Result<Arc<dyn ServerCertVerifier>> {
        let Some(path) = self.root.as_ref().filter(|path| *path != "system") else {
            return Ok(Arc::new(rustls_platform_verifier::Verifier::new(provider.clone()).map_err(wrong("sslmode"))?));
        };
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(certificates(path)?);
        Ok(WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone()).build().map_err(wrong(path))?)
    }
}

fn certificates(path: &str) -> Result<Vec<CertificateDer<'static>>> {
    CertificateDer::pem_file_iter(path).and_then(Iterator::collect).map_err(unreadable(path))
}

fn unreadable(path: &str) -> impl Fn(pem::Error) -> Error {
    move |error| match error {
        pem::Error::Io(cause) => unusable(Fault::of_cause(&cause).about(path)),
        other => wrong(path)(other),
    }
}

fn wrong<Cause: Display>(subject: &str) -> impl Fn(Cause) -> Error {
    move |cause| unusable(Fault::verbatim(cause).about(subject))
}

#[derive(Debug)]
struct Verifier {
    issuers: Option<Arc<dyn ServerCertVerifier>>,
    proof: Proof,
    provider: Arc<CryptoProvider>,
}

type Checked<T> = std::result::Result<T, rustls::Error>;

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Checked<ServerCertVerified> {
        let Some(issuers) = &self.issuers else { return Ok(ServerCertVerified::assertion()) };
        match issuers.verify_server_cert(own, chain, name, ocsp, now) {
            // The name is looked at last.
            Err(rustls::Error::InvalidCertificate(
                CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. },
            )) if self.proof == Proof::Issuer => Ok(ServerCertVerified::assertion()),
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        own: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        verify_tls12_signature(message, own, signed, &self.provider.signature_verification_algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        own: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        verify_tls13_signature(message, own, signed, &self.provider.signature_verification_algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
