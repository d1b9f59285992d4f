"""Downloads, mostly from the Hugging Face hub, or a quick refusal that names the cause."""

import errno
import re
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from cachetools import TTLCache

from bpe.errors import InputError
from bpe.formats.files import LARGEST_FILE

T = TypeVar("T")

ANSWER_SECONDS = 6  # for the hub to say how large the file is
PATIENCE_SECONDS = 12  # for the whole download
STALLED_SECONDS = 30
MOST_AT_ONCE = 8

# What transformers reads beside a tokenizer.json. config.json implies the tokenizer's class.
CONFIGURATION_FILES = (
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "chat_template.jinja",
    "config.json",
)
LARGEST_CONFIGURATION = 4_000_000  # bytes

_WORD = r"\w(?:[\w.-]{0,94}\w)?"
_NAME = re.compile(rf"(?!.*(?:\.\.|--|\.git$))(?:{_WORD}/)?{_WORD}", re.ASCII)

# A download that outlasts our patience goes on, and whoever asks next waits for that same one.
# tiktoken sets no time limit, so one that may have stalled is forgotten, and can be started anew.
_under_way: TTLCache[Hashable, Future[Any]] = TTLCache(MOST_AT_ONCE, STALLED_SECONDS)
_lock = threading.Lock()


class HubError(InputError):
    """A model could not be downloaded."""


class MissingFileError(HubError):
    def __init__(self, name: str, filename: str) -> None:
        super().__init__(f"The hub has no {filename} for {name}.")


def check_name(name: object) -> None:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise HubError(
            f"{name!r:.80} is not the name of a model on the hub. A name looks like "
            "openai-community/gpt2, and is neither a path nor a web address."
        )


@dataclass(frozen=True)
class Repository:
    """A model on the hub.

    Only the given `token` is sent, and never the one that this machine is logged in with.
    A `folder` takes the place of Hugging Face's cache, which may hold private models.
    """

    name: str
    revision: str = "main"
    token: str | None = field(default=None, repr=False)
    folder: Path | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Keep the token out of a pickled tokenizer."""
        return Repository, (self.name, self.revision, None, self.folder)

    def download(self, filename: str) -> Path:
        """Fetch a file into the cache, unless it is there already."""
        import huggingface_hub as hub

        cached = hub.try_to_load_from_cache(self.name, filename, self.folder, self.revision)
        if isinstance(cached, str):
            return Path(cached)
        if cached is not None and self.revision != "main":  # it knows that this commit lacks it
            raise MissingFileError(self.name, filename)
        return download_with_timeout(
            self.name,
            (self, filename),
            lambda: self._fetch(filename),
            lambda error: _explain(error, self.name, filename, self.token),
        )

    def at(self, downloaded: Path) -> "Repository":
        """Pin the revision to a file's commit, after which the cache names its folder."""
        return replace(self, revision=downloaded.parent.name)

    def configuration(self) -> dict[str, bytes]:
        """Return those of the `CONFIGURATION_FILES` that the model has, by their names."""
        files = {}
        for filename in CONFIGURATION_FILES:
            with suppress(MissingFileError):
                files[filename] = self.download(filename).read_bytes()
        return files

    def _fetch(self, filename: str) -> Path:
        import huggingface_hub as hub

        request: dict[str, Any] = {"revision": self.revision, "token": self.token or False}
        try:
            # The download finds a missing file too, and notes it in the cache for use offline.
            with suppress(hub.errors.RemoteEntryNotFoundError):
                self._check_size(filename)
            return Path(hub.hf_hub_download(self.name, filename, cache_dir=self.folder, **request))
        except hub.errors.HfHubHTTPError as error:
            is_of_model = isinstance(error, hub.errors.RepositoryNotFoundError)
            if error.response.status_code == 404 and not is_of_model:  # a mirror's 404 is bare
                raise MissingFileError(self.name, filename) from None
            raise

    def _check_size(self, filename: str) -> None:
        import huggingface_hub as hub

        # Without a network the download retries for minutes; this request fails at once.
        url = hub.hf_hub_url(self.name, filename, revision=self.revision)
        size = hub.get_hf_file_metadata(url, token=self.token or False, timeout=ANSWER_SECONDS).size
        limit = LARGEST_CONFIGURATION if filename in CONFIGURATION_FILES else LARGEST_FILE
        if size is None or size > limit:
            stated = "no stated size" if size is None else f"{size / 1e6:,.1f} MB"
            raise HubError(
                f"{self.name}'s {filename} has {stated}. The limit is {limit // 10**6} MB."
            )


def download_with_timeout(
    name: str, request: Hashable, fetch: Callable[[], T], explain: Callable[[Exception], str]
) -> T:
    """Run a download in a thread, and wait for it only so long."""

    def work(future: Future[T]) -> None:
        try:
            try:
                result = fetch()
            finally:
                with _lock:
                    _under_way.pop(request, None)
        except Exception as error:  # libraries pass on the errors of whichever HTTP client they use
            if isinstance(error, OSError) and (error.filename or error.errno == errno.ENOSPC):
                message = f"The download cache cannot be written to ({error.strerror}): {name}."
                error = HubError(message)
            future.set_exception(error if isinstance(error, HubError) else HubError(explain(error)))
        else:
            future.set_result(result)

    with _lock:
        if (future := _under_way.get(request)) is None:
            if len(_under_way) >= MOST_AT_ONCE:
                raise HubError("Too many models are being downloaded. Try again in a minute.")
            future = _under_way[request] = Future()
            threading.Thread(target=work, args=[future], daemon=True).start()
    try:
        result: T = future.result(PATIENCE_SECONDS)
    except TimeoutError:
        raise HubError(
            f"{name} is downloading too slowly. It goes on meanwhile: try again in a minute."
        ) from None
    return result


def _explain(error: Exception, name: str, filename: str, token: str | None) -> str:
    from huggingface_hub import errors

    status = error.response.status_code if isinstance(error, errors.HfHubHTTPError) else None
    if isinstance(error, errors.OfflineModeIsEnabled):
        return f"{name} is not in the cache, and offline mode is on. Unset HF_HUB_OFFLINE."
    if status == 401 and token:
        return f"The hub rejected the token for {name}. Check that it is whole and has not expired."
    if isinstance(error, errors.GatedRepoError):
        return (
            f"{name} is gated: it is given only to accounts that accepted its licence. "
            f"Download its {filename} with yours, and open that file."
        )
    if status in (401, 404):
        return f"{name} was not found on the hub. Check its spelling, and that it is public."
    if status == 403:
        return f"The hub denies access to {name}."
    if status == 429:
        return "The hub has had too many requests from here (its rate limit). Try in a few minutes."
    if status:
        return f"The hub failed to send {name} (error {status}). Try again later."
    if type(error).__name__ == "ReadTimeout":
        return f"The hub is too slow: it did not answer for {name} in time. Try again in a minute."
    return f"The hub could not be reached for {name}. Check the connection and try again."
