# Put BOT_TOKEN and POSTGRES_PASSWORD in .env. Then, from the top of the repository:
#   docker compose --env-file .env -f deploy/compose.yaml up -d --build
# For the live table, add LIVE_URL and LIVE_DOMAIN to .env, and --profile https before "up".
name: durak

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      DATABASE_URL: postgresql://durak@database/durak
      # Apart from the URL, so that it needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
      HTTP_HOST: 0.0.0.0
      HTTP_PORT: "8080"
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data  # for backups
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: durak
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that runs during the first set-up listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=durak]
      interval: 5s
      retries: 12
    restart: unless-stopped

  caddy:
    image: caddy:2
    profiles: [https]
    environment:
      LIVE_DOMAIN: ${LIVE_DOMAIN:-localhost}
      BOT_ADDRESS: bot:8080
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  database:
  certificates:
