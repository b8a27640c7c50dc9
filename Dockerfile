FROM python:3.15-slim-trixie AS build
RUN pip install --no-cache-dir 'uv==0.14.*' && uv venv /opt/aura
COPY requirements.txt /source/
RUN uv pip install --python /opt/aura --compile-bytecode --no-deps -r /source/requirements.txt
COPY . /source
RUN uv pip install --python /opt/aura --compile-bytecode --no-deps /source
# On a closed network the image is built without the detector's weights, and the site's status page says so.
RUN AURA_MODEL_DIR=/opt/aura/models /opt/aura/bin/aura fetch-model || true

FROM python:3.15-slim-trixie
RUN useradd --uid 10001 --create-home aura && install -d -o aura -m 700 /data /data/media /data/scratch
COPY --from=build /opt/aura /opt/aura
ENV PATH=/opt/aura/bin:$PATH AURA_DATA_DIR=/data PYTHONUNBUFFERED=1
ENV AURA_MODEL_DIR=/opt/aura/models AURA_MODEL_DOWNLOAD=0
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["aura", "serve", "--host", "0.0.0.0"]
