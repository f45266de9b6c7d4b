FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
RUN npm run build && npm pack --pack-destination /tmp && npm install --global --prefix /opt/readership /tmp/readership-*.tgz

FROM node:22-bookworm-slim
COPY --from=build /opt/readership /opt/readership
ENV PATH=/opt/readership/bin:$PATH READERSHIP_DATA=/data
RUN install -d -o node /data
USER node
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["readership"]
CMD ["serve", "--host", "0.0.0.0", "--config", "/etc/readership/readership.yaml"]
