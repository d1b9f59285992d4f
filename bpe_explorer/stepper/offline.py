"""A picture and its data as one HTML file, which needs no server."""

from msgspec import json

from bpe_explorer.recording.run import Run
from bpe_explorer.server.bundles import Bundle
from bpe_explorer.stepper.excerpts import Excerpt
from bpe_explorer.stepper.trace import STEPPER, Payload, Wanted, trace

OFFLINE_STEPS = 500
_PAGE_CSS = """
:root { color-scheme: light dark; background: light-dark(#fff, #11151c); }
body { margin: 0 auto; padding: 12px clamp(12px, 2.5vw, 40px); max-width: 1560px; }
body:has(.projector) { max-width: none; }
h1 { font: 600 20px system-ui, sans-serif; margin: 0 0 12px; }
main > label { float: right; font: 15px/27px system-ui, sans-serif; }
"""
_PROJECTOR = """<label><input id="projector" type="checkbox" autocomplete="off"> Projector</label>
<script type="module">
const box = document.getElementById("projector");
const project = (isOn) => box.closest("main").classList.toggle("projector", (box.checked = isOn));
const hasMenuOpen = () => document.querySelector(":popover-open");
box.addEventListener("change", () => (project(box.checked), box.blur()));
addEventListener("keydown", ({ key }) => key === "Escape" && !hasMenuOpen() && project(false));
</script>"""


def offline_copy(
    run: Run, step: int, watched: Excerpt | None = None, hide_answer: bool = False
) -> str:
    step = min(step, run.total)
    title = f"{run.name}: {'training' if run.is_training else 'encoding'}, step by step"
    everything = Wanted(views=["text", "words"], tour=True)
    steps = trace(run, step, everything, watched, only=offline_steps(step, run.total))
    return page(title, STEPPER, Payload("offline", step, steps, hides_answer=hide_answer))


def offline_steps(step: int, total: int) -> range:
    """Choose the steps of an offline copy: from the start, or else around the current one."""
    last = min(total, OFFLINE_STEPS if step <= OFFLINE_STEPS else step + OFFLINE_STEPS // 2)
    return range(max(0, last - OFFLINE_STEPS), last + 1)


def what_it_lacks(run: Run, step: int) -> str:
    """Say which steps an offline copy holds, if not all."""
    steps = offline_steps(min(step, run.total), run.total)
    if len(steps) > run.total:
        return ""
    return f"The offline copy holds only steps {steps[0]:,} to {steps[-1]:,} of {run.total:,}."


def page(title: str, bundle: Bundle, payload: object) -> str:
    # With no `<` left, nothing in the corpus can end the script element.
    data = json.encode(payload).decode().replace("<", "\\u003c")
    switch = _PROJECTOR if bundle is STEPPER else ""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{bundle.joined(".css")}{_PAGE_CSS}</style>
<main>{switch}<h1>{title}</h1>{bundle.joined(".html")}</main>
<script type="application/json" id="trace">{data}</script>
<script type="module">{bundle.joined(".js")}
const data = new TextEncoder().encode(document.getElementById("trace").textContent);
mount({{ parentElement: document, data }});
</script>
</html>
"""
