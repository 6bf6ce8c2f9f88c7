# Any Debian-like image with Node 20.19 or later and npm will do.
ARG BASE_IMAGE=node:24-bookworm-slim

FROM ${BASE_IMAGE} AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund

FROM dependencies AS build
COPY . .
# What `npm pack` would ship, beside the packages it needs to run.
RUN npm pack --loglevel warn --pack-destination /tmp \
 && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
 && tar -xzf /tmp/fray-battle-server-*.tgz -C /tmp \
 && mv node_modules /tmp/package/

FROM ${BASE_IMAGE}
# FRAY_HOST: a container is reached from outside its own loopback.
ENV NODE_ENV=production FRAY_HOST=0.0.0.0 FRAY_PORT=2567 FRAY_DATA=/data
COPY --from=build /tmp/package /app
COPY deploy/init-secrets.sh /app/deploy/
RUN chmod +x /app/dist/server/src/cli/main.js \
 && ln -s /app/dist/server/src/cli/main.js /usr/local/bin/fray \
 && install -d -o 1000 -g 1000 /data /secrets
USER 1000:1000
WORKDIR /app
VOLUME /data
EXPOSE 2567
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.FRAY_PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["fray"]
CMD ["serve"]
