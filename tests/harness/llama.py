"""llama.cpp's server on loopback, with a real chat model of 135 million parameters.

`python -m tests.harness.llama` fetches the model and converts it. scripts/environment.sh runs that, and installs the
server beside it.
"""

import json
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from tests.harness.servers import START_SECONDS, free_port, wait_for
from tests.support import ROOT, unavailable

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SERVER = ROOT / ".venv/llama.cpp/bin/llama-server"
WEIGHTS = ROOT / ".venv/llama.cpp/chat.gguf"


@contextmanager
def llama_server(log, *flags):
    """Yield the address for OPENAI_BASE_URL."""
    if not SERVER.exists() or not WEIGHTS.exists():
        unavailable(f"llama.cpp or {MODEL} is not installed; scripts/test installs them with micromamba")
    port = free_port()
    command = [SERVER, "--model", WEIGHTS, "--host", "127.0.0.1", "--port", str(port), "--threads", "1", *flags]
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:

        def is_ready():
            assert process.poll() is None, log.read_text()
            with suppress(requests.ConnectionError):
                return requests.get(f"http://127.0.0.1:{port}/health", timeout=30).ok

        try:
            wait_for(is_ready, START_SECONDS)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def convert():
    """llama.cpp's own converter is in no package of its makers, so this writes the one model with their library."""
    import gguf
    import numpy
    import safetensors
    from huggingface_hub import hf_hub_download

    names = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
    config_file, tokenizer_file, _, weights_file = (Path(hf_hub_download(MODEL, name)) for name in names)
    config, tokenizer = (json.loads(each.read_bytes()) for each in (config_file, tokenizer_file))
    unfinished = WEIGHTS.with_suffix(".part")
    writer = gguf.GGUFWriter(unfinished, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary, special = tokenizer["model"]["vocab"], {each["content"] for each in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    gguf.SpecialVocab(config_file.parent, load_merges=True).add_to_gguf(writer)

    their_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for name, tensor in safetensors.deserialize(weights_file.read_bytes()):
        # A bfloat16 is the upper half of a float32, which conda-forge's build multiplies fastest.
        values = (numpy.frombuffer(tensor["data"], "<u2").astype("<u4") << 16).view("<f4").reshape(tensor["shape"])
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # Positions rotate pairs of rows: neighbours in llama.cpp, but rows half a head apart in transformers.
            rows = numpy.arange(len(values)).reshape(-1, 2, head_size // 2).transpose(0, 2, 1)
            values = values[rows.ravel()]
        writer.add_tensor(their_names.get_name(name, [".weight"]), values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    unfinished.replace(WEIGHTS)


if __name__ == "__main__":
    convert()
