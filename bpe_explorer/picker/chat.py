"""What a chat model really gets: the user's text inside the model's own template."""

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from bpe.errors import InputError
from bpe.formats.hub import Repository
from bpe.formats.pretrained import locate
from bpe.formats.transformers_folder import CONFIG, settings_in, token_name
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.server.published import OFFERS

# A template is a program, so only those of these listed models are run.
CHAT_MODELS = ("SmolLM2", "Qwen3", "DeepSeek-V3", "Phi-3")


def has_chat(chosen: Handle) -> bool:
    return chosen.name in OFFERS and OFFERS[chosen.name].label in CHAT_MODELS


def in_a_chat(chosen: Handle, text: str) -> str:
    """Return a text as a user's first message, up to the place where the model's answer begins."""
    config = _config(chosen.name) if has_chat(chosen) else {}
    if not isinstance(template := config.get("chat_template"), str):
        raise InputError(f"We know no chat template for {chosen.label}.")
    tokens = {key: token_name(token) for key, token in config.items() if key.endswith("_token")}
    # These are the options with which transformers runs a template.
    sandbox = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    try:
        return sandbox.from_string(template).render(
            tokens, messages=[{"role": "user", "content": text}], add_generation_prompt=True
        )
    except TemplateError as error:
        raise InputError(f"{chosen.label}'s chat template cannot be run: {error}.") from None


@remember
def _config(name: str) -> dict[str, object]:
    files = Repository(*locate(name)).configuration()
    config = settings_in(files, CONFIG)
    if template := files.get("chat_template.jinja"):  # newer models keep it in a file of its own
        config["chat_template"] = template.decode()
    return config
