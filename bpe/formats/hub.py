"""Files from the Hugging Face hub, or a quick and clear refusal."""

from pathlib import Path

from bpe.errors import InputError

PATIENCE_SECONDS = 4


class HubError(InputError):
    """A model could not be downloaded."""


def download(repository: str, filename: str) -> Path:
    import huggingface_hub as hub

    cached = hub.try_to_load_from_cache(repository, filename)
    if isinstance(cached, str):
        return Path(cached)
    try:
        # Without a network the download retries for minutes; this request fails at once.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, filename), timeout=PATIENCE_SECONDS)
        return Path(hub.hf_hub_download(repository, filename))
    except Exception as error:  # the hub passes on the errors of whichever HTTP client it uses
        raise HubError(
            f"{repository} could not be downloaded from huggingface.co. "
            "Check the connection and try again."
        ) from error
