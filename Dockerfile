# Gamenight with its compiled core, the lab and printing. docs/hosting.md says how to run it.
ARG PYTHON=3.13

FROM python:${PYTHON}-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev
RUN python -m venv /opt/gamenight
WORKDIR /source
COPY . .
RUN /opt/gamenight/bin/pip install --no-cache-dir -c constraints.txt ".[lab,print]"
# If compiling fails, the install goes on without it, and the bots are far slower.
RUN /opt/gamenight/bin/gamenight --version | grep -F "(compiled)"

FROM python:${PYTHON}-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home gamenight \
    && install -d -o gamenight -g gamenight -m 700 /data
COPY --from=build /opt/gamenight /opt/gamenight
# With these, `serve` and the `data` commands all find the volume without --data.
ENV PATH=/opt/gamenight/bin:$PATH XDG_DATA_HOME=/data XDG_CACHE_HOME=/data/cache
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8642
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8642); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["gamenight"]
CMD ["serve", "--no-browser", "--host", "0.0.0.0"]
