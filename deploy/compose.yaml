# Gamenight behind Caddy, which gets and renews the certificate. docs/hosting.md has the steps.
name: gamenight

x-lasting: &lasting
  restart: unless-stopped
  logging:
    driver: local # which rotates its files

services:
  gamenight:
    <<: *lasting
    build: ..
    command:
      - serve
      - --no-browser
      - --host=0.0.0.0
      - --public-url=https://${GAMENIGHT_DOMAIN:?Put GAMENIGHT_DOMAIN=games.example.org in deploy/.env}
      - --trusted-proxy=172.30.86.0/24 # the inside network, below
      - --password-file=/run/secrets/password
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 8192
    networks: [inside]
    secrets: [password]
    volumes:
      - data:/data
      - /var/backups/gamenight:/backups

  caddy:
    <<: *lasting
    image: caddy:2
    environment:
      GAMENIGHT_DOMAIN: ${GAMENIGHT_DOMAIN}
      GAMENIGHT_UPSTREAM: gamenight:8642
    ports: ["80:80", "443:443"]
    networks: [outside, inside]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  # Without IPv6 here, Docker would pass on every IPv6 visitor under one address of its own.
  outside:
    enable_ipv6: true
  inside:
    internal: true
    ipam:
      config:
        - subnet: 172.30.86.0/24

secrets:
  password:
    file: /etc/gamenight/password

volumes:
  data:
  certificates:
