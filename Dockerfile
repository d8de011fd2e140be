# `baton` with its screens, as a server or a worker. docs/containers.md says how to run it.
FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
# The build script runs npm.
COPY --from=node /usr/local/bin/ /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/ /usr/local/lib/node_modules/
WORKDIR /src
COPY ui/package.json ui/package-lock.json ui/
RUN npm --prefix ui ci --include=dev
COPY . .
# The screens are built first, since a build script that the cache holds as fresh would not make them.
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/src/target \
    npm --prefix ui run build \
    && cargo build --release --locked --no-default-features --features ui --bin baton \
    && cp target/release/baton . \
    && scripts/notices --no-default-features --features ui > third-party-notices.txt

FROM debian:bookworm-slim
# curl is for health checks. Debian drops old versions, so none is pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --no-log-init --uid 10001 --user-group --home-dir /var/lib/baton baton \
    && install -d -m 700 -o baton -g baton /var/lib/baton /var/lib/baton-models
COPY --from=build /src/baton /usr/local/bin/
COPY --from=build /src/third-party-notices.txt /usr/share/doc/baton/
ENV BATON_HOME=/var/lib/baton BATON_MODELS=/var/lib/baton-models
USER 10001:10001
WORKDIR /var/lib/baton
VOLUME ["/var/lib/baton", "/var/lib/baton-models"]
EXPOSE 8470
ENTRYPOINT ["baton"]
CMD ["--help"]
