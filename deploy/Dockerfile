# Headrace's image. `./dev image` builds it with buildah. With Docker:
#
#   ./dev image --context
#   docker build --file deploy/Dockerfile --tag headrace:0.1.0 .
#
# The CUDA variant takes cuBLAS and cuDNN from NVIDIA's image:
#
#   ./dev image --cuda --context
#   docker build --file deploy/Dockerfile --tag headrace:0.1.0-cuda \
#     --build-arg BASE=nvidia/cuda:13.0.1-cudnn-runtime-ubuntu24.04 .
ARG BASE=scratch
FROM ${BASE}
LABEL org.opencontainers.image.title="Headrace" \
      org.opencontainers.image.description="Runs TensorFlow graphs for remote sessions"
# /opt/headrace. For `scratch`, also glibc, the public certificate authorities and one user.
COPY dist/image/root /
# A new volume takes its owner from here. The server writes nowhere else, so the root file system
# can be read-only.
COPY --chown=65532:65532 dist/image/empty /checkpoints
ENV PATH=/opt/headrace/bin:/usr/local/bin:/usr/bin:/bin
USER 65532:65532
WORKDIR /checkpoints
EXPOSE 2222
# Asks 127.0.0.1:2222, or HEADRACE_TARGET with the credentials of the HEADRACE_TLS_* variables.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["headrace", "health"]
ENTRYPOINT ["headrace"]
CMD ["serve"]
