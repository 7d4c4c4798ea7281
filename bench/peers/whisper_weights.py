"""OpenAI's published whisper-base weights in CTranslate2's int8 format, converted without PyTorch."""

import json
from pathlib import Path
import shutil

import numpy as np
from ctranslate2.specs import WhisperSpec
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

FOLDER = Path.home() / ".cache" / "hearsay" / "models" / "whisper-base-ct2"
LAYERS, HEADS = 6, 8


def published(name):
    return hf_hub_download("openai/whisper-base", name)


def converted_model():
    if not (FOLDER / "tokenizer.json").exists():
        convert()
    return str(FOLDER)


def convert():
    weights = {name.removeprefix("model."): value for name, value in load_file(published("model.safetensors")).items()}

    def dense(spec, *names):
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        no_bias = np.zeros(len(spec.weight) // len(names), np.float32)
        spec.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])

    def norm(spec, name):
        spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(spec, name, groups):
        norm(spec.layer_norm, f"{name}_layer_norm")
        for linear, group in zip(spec.linear, groups):
            dense(linear, *(f"{name}.{part}_proj" for part in group))

    model = WhisperSpec(LAYERS, HEADS, LAYERS, HEADS)
    for side, stack in (("encoder", model.encoder), ("decoder", model.decoder)):
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.layers.{index}"
            attention(layer.self_attention, f"{name}.self_attn", ["qkv", ["out"]])
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", ["q", "kv", ["out"]])
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            dense(layer.ffn.linear_0, f"{name}.fc1")
            dense(layer.ffn.linear_1, f"{name}.fc2")
    dense(model.encoder.conv1, "encoder.conv1")
    dense(model.encoder.conv2, "encoder.conv2")
    model.decoder.embeddings.weight = model.decoder.projection.weight = weights["decoder.embed_tokens.weight"]

    generation = json.loads(Path(published("generation_config.json")).read_text())
    model.config.suppress_ids = generation["suppress_tokens"]
    model.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    model.config.alignment_heads = generation["alignment_heads"]
    model.config.lang_ids = sorted(generation["lang_to_id"].values())
    vocabulary = Tokenizer.from_file(published("tokenizer.json")).get_vocab()
    model.register_vocabulary(sorted(vocabulary, key=vocabulary.get))
    model.validate()
    model.optimize(quantization="int8")
    FOLDER.mkdir(parents=True, exist_ok=True)
    model.save(str(FOLDER))
    shutil.copy(published("tokenizer.json"), FOLDER / "tokenizer.json")
