# A server and a worker on PostgreSQL. docs/containers.md says what .env holds, and how to make the first admin.
name: baton

x-baton: &baton
  build: .
  init: true
  restart: unless-stopped
  # Calls and runs get 30 s to finish.
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    # Baton asks TLS of any database that is not on loopback. This one is on Compose's own network.
    BATON_DATABASE_URL: postgres://baton@database/baton?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    BATON_MASTER_KEY: ${BATON_MASTER_KEY:?set it in .env}

services:
  database:
    image: postgres:17-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: baton
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the Unix socket already answers while the image sets the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=baton]
      interval: 5s
      start_period: 60s

  server:
    <<: *baton
    command: [serve, "--listen=0.0.0.0:8470", "--public-url=${PUBLIC_URL:?set it in .env}"]
    ports:
      # Plain HTTP, so only for a proxy on this machine that adds TLS.
      - 127.0.0.1:8470:8470
    volumes:
      - server:/var/lib/baton
      - models:/var/lib/baton-models
    depends_on:
      database: { condition: service_healthy }
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8470/healthz"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *baton
    command: [worker]
    # Its data folder is unnamed, so that each of several workers has its own.
    volumes:
      - models:/var/lib/baton-models
    # Until a desk has been served, a worker would have to sign in.
    depends_on:
      server: { condition: service_healthy }

volumes:
  database:
  models:
  server:
