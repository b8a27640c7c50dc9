# Needs a .env file and a certificate in deploy/tls; docs/deployment.md shows how to make both.
name: aura

x-aura: &aura
  image: aura
  pull_policy: never
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    AURA_SITE_URL: ${AURA_SITE_URL:?set it in .env, such as https://aura.example.org}
    AURA_SECRET_KEY: ${AURA_SECRET_KEY:?set it in .env}
    DATABASE_URL: postgres://aura:${POSTGRES_PASSWORD:?set it in .env}@postgres/aura
    REDIS_URL: redis://redis
    AURA_BEHIND_PROXY: "1"
    AURA_HEALTH_FILE: /tmp/alive
  env_file: [{path: .env, required: false}]

x-background: &background
  <<: *aura
  cpu_shares: 128  # against 1024, so that a nurse's tap goes before video work
  depends_on:
    web: {condition: service_healthy}  # which has migrated by then
  healthcheck:
    test: find /tmp/alive -mmin -1 | grep -q .
    start_period: 60s

services:
  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    # Its own log would otherwise quote the statement that failed, answer and all.
    command: [postgres, -c, max_connections=200, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: aura
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, aura]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""]  # It only wakes workers, so it has nothing to keep.
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  web:
    <<: *aura
    build: .
    command: [aura, web, --bind, "0.0.0.0:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      # With an empty ProxyHandler, since Docker passes the host's http_proxy into every container.
      test:
        - CMD
        - python
        - -c
        - from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/healthz')
      interval: 10s
      start_period: 120s

  worker:
    <<: *background
    command: [aura, worker, --processes, "1"]  # one core each; add more with --scale worker=N

  worker-long:
    <<: *background
    command: [aura, worker, --lane, long]

  worker-reports:
    <<: *background
    command: [aura, worker, --lane, reports]

  sweeper:
    <<: *background
    command: [aura, sweep]

  proxy:
    image: nginxinc/nginx-unprivileged:stable-alpine
    restart: unless-stopped
    user: "10001:0"  # The stored files are readable by their owner alone.
    ports: ["${AURA_PORT:-443}:8443"]
    environment:
      AURA_LISTEN: "8443"
      AURA_WEB: web:8000
      AURA_MEDIA: /data/media
      AURA_CERTIFICATE: /tls/certificate.pem
      AURA_KEY: /tls/key.pem
      AURA_RESOLVER: 127.0.0.11  # Docker's own
      NGINX_ENVSUBST_FILTER: ^AURA_
    volumes:
      - data:/data:ro
      - ./deploy/tls:/tls:ro
      - ./deploy/nginx.conf:/etc/nginx/templates/default.conf.template:ro
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD, curl, --fail, --silent, --insecure, --noproxy, "*", "https://127.0.0.1:8443/healthz"]

volumes:
  data:
  postgres:
