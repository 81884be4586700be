"""The models of bench.cc in eager PyTorch, with TensorFloat-32. Prints "ROW MILLISECONDS"."""

import statistics
import time

import torch
from torch import nn

STEPS = 30
WIDTH, HEADS, VOCABULARY, TOKENS = 64, 4, 500, 128


def layer(inputs: int, outputs: int, size: int, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs))


class Bottleneck(nn.Module):
    def __init__(self, inputs: int, width: int, stride: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(layer(inputs, width, 1), nn.ReLU(inplace=True)),
            *(layer(width, width, 3, stride), nn.ReLU(inplace=True)),
            layer(width, 4 * width, 1),
        )
        self.skip = nn.Identity() if inputs == 4 * width else layer(inputs, 4 * width, 1, stride)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.body(x).add_(self.skip(x)).relu_()


def resnet50() -> nn.Module:
    parts, inputs = [layer(3, 64, 7, 2), nn.ReLU(inplace=True), nn.MaxPool2d(3, 2, 1)], 64
    for width, blocks in ((64, 3), (128, 4), (256, 6), (512, 3)):
        for i in range(blocks):
            parts.append(Bottleneck(inputs, width, 2 if i == 0 and width > 64 else 1))
            inputs = 4 * width
    model = nn.Sequential(*parts, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(inputs, 10))
    return model.to(memory_format=torch.channels_last)


class Transformer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY, WIDTH)
        self.positions = nn.Parameter(torch.randn(TOKENS, WIDTH))
        options = {"dropout": 0.0, "activation": "gelu", "batch_first": True}
        self.layers = nn.Sequential(
            *(nn.TransformerEncoderLayer(WIDTH, HEADS, 4 * WIDTH, **options) for _ in range(2))
        )
        self.head = nn.Linear(WIDTH, 10)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return self.head(self.layers(self.embedding(tokens) + self.positions).mean(1))


def report(row: str, model: nn.Module, inputs: torch.Tensor) -> None:
    model, inputs, times = model.cuda().eval(), inputs.cuda(), []
    with torch.inference_mode():
        for _ in range(STEPS // 3 + STEPS):
            start = time.perf_counter()
            model(inputs).cpu()
            times.append(time.perf_counter() - start)
    print(row, f"{statistics.median(times[-STEPS:]) * 1e3:.4f}", flush=True)


def main() -> None:
    torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = True
    for batch in (1, 64):
        images = torch.rand(batch, 3, 224, 224).contiguous(memory_format=torch.channels_last)
        report(f"resnet50_{batch}", resnet50(), images)
        report(f"transformer_{batch}", Transformer(), torch.randint(VOCABULARY, (batch, TOKENS)))


if __name__ == "__main__":
    main()
