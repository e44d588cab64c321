# One machine, on SQLite behind Caddy: docs/hosts/start.md#with-docker
name: spider-site

services:
  spider:
    build: ../..
    image: spider
    pull_policy: never
    env_file: .env
    volumes: ["data:/data"]
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 20s
    restart: unless-stopped
    logging: { driver: local }

  proxy:
    image: caddy:2
    environment:
      SPIDER_URL: ${SPIDER_URL:?set it in .env}
      SPIDER_UPSTREAM: spider:8000
    networks: [default, public]
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    restart: unless-stopped
    logging: { driver: local }

# Without IPv6 here, Docker would drop those visitors or give them all one address.
networks:
  public:
    enable_ipv6: ${SPIDER_IPV6:-true}

volumes:
  certificates:
  data:
