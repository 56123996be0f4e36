FROM node:20.20.2-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN node scripts/setup.mjs && npm prune --omit=dev --ignore-scripts && rm -r dist/test dist/libs/testing dist/libs/service-testing

# The collector and Tempo come with nothing that a health check could run.
FROM busybox:1.37.0-musl AS probe

FROM otel/opentelemetry-collector:0.133.0 AS otel-collector
COPY --from=probe /bin/busybox /probe/busybox

FROM grafana/tempo:2.8.2 AS tempo
COPY --from=probe /bin/busybox /probe/busybox

FROM node:20.20.2-bookworm-slim AS sanad
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
RUN ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/sanad
USER node
WORKDIR /home/node
ENTRYPOINT ["sanad"]
