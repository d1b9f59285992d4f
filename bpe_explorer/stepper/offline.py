"""A picture and its data as one HTML file, which needs no server."""

from msgspec import json

from bpe_explorer.recording.run import AnyRun
from bpe_explorer.server.bundles import Bundle
from bpe_explorer.stepper.outline import Watched
from bpe_explorer.stepper.trace import STEPPER, Payload, offline_steps, trace

_PAGE_CSS = """
:root { color-scheme: light dark; background: light-dark(#fff, #11151c); }
body { margin: 0 auto; padding: 12px clamp(12px, 2.5vw, 40px); max-width: 1560px; }
body:has(.projector) { max-width: none; }
h1 { font: 600 20px system-ui, sans-serif; margin: 0 0 12px; }
@media (min-width: 861px) {
  main:not(.projector) .stepper.bpe { height: max(480px, 100vh - 70px); }
}
main .stepper.bpe { --above: 70px; }
main > label { float: right; font: 15px/27px system-ui, sans-serif; }
"""
_PROJECTOR = """<label><input type="checkbox" autocomplete="off"
onchange="this.closest('main').classList.toggle('projector'); this.blur()"> Projector</label>"""


def offline_copy(run: AnyRun, step: int, watched: Watched | None = None) -> str:
    step = min(step, run.total)
    title = f"{run.name}: {'training' if run.is_training else 'encoding'}, step by step"
    steps = trace(run, offline_steps(step, run.total))
    return page(title, STEPPER, Payload("offline", step, steps, watched=watched))


def page(title: str, bundle: Bundle, payload: object) -> str:
    # With no `<` left, nothing in the corpus can end the script element.
    data = json.encode(payload).decode().replace("<", "\\u003c")
    switch = _PROJECTOR if bundle is STEPPER else ""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{bundle.css}{_PAGE_CSS}</style>
<main>{switch}<h1>{title}</h1>{bundle.html}</main>
<script type="application/json" id="trace">{data}</script>
<script type="module">{bundle.js}
const data = new TextEncoder().encode(document.getElementById("trace").textContent);
mount{bundle.name.title()}({{ parentElement: document, data }});
</script>
</html>
"""
