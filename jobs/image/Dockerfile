# Its context is dist/cloud/job, where the build puts this folder beside the job's bundle.
FROM node:26-slim AS libraries
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-pip \
    && rm -rf /var/lib/apt/lists/*
COPY install.sh /tmp/install.sh
RUN bash /tmp/install.sh /opt/evoquant

# onnxruntime's CUDA provider needs CUDA 13 and cuDNN 9. Without a GPU, both engines use the CPU.
FROM nvidia/cuda:13.0.1-cudnn-runtime-ubuntu24.04
# Node links against it.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libatomic1 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=libraries /usr/local/bin/node /usr/local/bin/node
COPY --from=libraries /opt/evoquant /opt/evoquant
WORKDIR /opt/evoquant
COPY job.js modules.json ./
ENV EVOQUANT_XGBOOST=/opt/evoquant/xgboost/lib/libxgboost.so \
    EVOQUANT_MODELS=/tmp/models \
    ORT_DISABLE_TELEMETRY=1
USER ubuntu
CMD ["node", "job.js"]
