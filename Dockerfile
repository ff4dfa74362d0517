FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /image/devglobe . \
    && mkdir -m 1777 /image/tmp \
    && install -d -o 65532 -g 65532 /image/data \
    && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt \
    && cp LICENSE internal/place/CREDITS.md /image/

FROM scratch
COPY --from=build /image/ /
USER 65532:65532
ENV DEVGLOBE_ADDR=0.0.0.0:8080 DEVGLOBE_DB=/data/devglobe.db
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/devglobe"]
CMD ["serve"]
