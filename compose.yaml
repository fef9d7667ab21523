# Patience on PostgreSQL, with two workers:  POSTGRES_PASSWORD=... docker compose up -d
# PATIENCE_PORT is the port on the host. Behind a proxy on this host, add compose.proxy.yaml.
services:
  patience:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      PATIENCE_DATABASE: postgresql://patience@database/patience
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a database password}
      PATIENCE_WORKERS: "2"
      PATIENCE_PUBLIC_URL: ${PATIENCE_PUBLIC_URL:-}
      PATIENCE_SITE_NAME: ${PATIENCE_SITE_NAME:-}
      PATIENCE_TIMEZONE: ${PATIENCE_TIMEZONE:-}
      PATIENCE_INVITE_ONLY: ${PATIENCE_INVITE_ONLY:-}
      PATIENCE_TRUSTED_PROXIES: ${PATIENCE_TRUSTED_PROXIES:-127.0.0.1}
    ports:
      - "${PATIENCE_PORT:-8000}:8000"
    volumes:
      - solver-cache:/data

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: patience
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a database password}
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "patience"]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  database:
  solver-cache:
