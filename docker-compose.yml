# A cluster on one host: `docker compose up --build`, then open http://localhost:2567.

x-fray: &fray
  build:
    context: .
    args:
      BASE_IMAGE: ${BASE_IMAGE:-node:24-bookworm-slim}

services:
  init:
    <<: *fray
    entrypoint: [sh, /app/deploy/init-secrets.sh]
    healthcheck: { disable: true }
    volumes: [secrets:/secrets]

  node:
    <<: *fray
    # A node that has drained exits with 0, and must stay down.
    restart: on-failure
    deploy:
      replicas: ${NODES:-2}
    environment:
      FRAY_PACK: /app/pack
      FRAY_SECRET_FILE: /secrets/secret
      FRAY_DATABASE_URL_FILE: /secrets/database-url
      FRAY_REDIS_URL: redis://redis:6379
      # Only the proxy is published, and it replaces X-Forwarded-For.
      FRAY_TRUST_PROXY: uniquelocal
      FRAY_DRAIN_TIMEOUT: 10m
    # For battles that no other node can take: the drain, and then time to save.
    stop_grace_period: 10m30s
    volumes:
      - secrets:/secrets:ro
      - data:/data
      - ${PACK:-./server/packs/lair}:/app/pack:ro
    depends_on:
      init: { condition: service_completed_successfully }
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  # It does not depend on the nodes: Compose would then stop it first, and cut off the battles that are draining.
  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["${BIND:-127.0.0.1}:${PORT:-2567}:2567"]
    volumes: [./deploy/nginx.conf:/etc/nginx/nginx.conf:ro]
    ulimits:
      nofile: 65536
    # On SIGQUIT nginx keeps its open WebSockets until they close.
    stop_signal: SIGQUIT
    stop_grace_period: 10m30s
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2567/healthz"]
      interval: 10s
      start_period: 60s

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # It holds nothing that the nodes cannot put back.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: fray
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    volumes:
      - secrets:/secrets:ro
      - postgres:/var/lib/postgresql/data
    depends_on:
      init: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, fray]
      interval: 5s
      start_period: 30s

volumes:
  secrets:
  data:
  postgres:
