// Some pastes go straight to the server instead of into a box: a corpus that replaces a long one,
// a long one, which the browser would take seconds to lay out, and a lone surrogate, which
// Streamlit cannot send from a box.

const CORPUS_BOX = "textarea[aria-label=Corpus]";

function addPasting(page) {
  listen("beforeinput", async (event) => {
    const { target, data: pasted } = event;
    if (!pasted || event.isComposing) return;
    const { longestInBox, pasteReplaces } = page.payload;
    const { value = "", selectionStart, selectionEnd } = target;
    const isCorpus = target.matches(CORPUS_BOX);
    // A phone's keyboard pastes as if it were typing, but it types only one word or emoji at a time.
    const isPaste = event.inputType.startsWith("insertFrom") || /\S\s+\S|.{24}/u.test(pasted);
    const replaces = isCorpus && isPaste && pasteReplaces;
    const isLong = isCorpus && pasted.length > longestInBox;
    const isBroken = /\p{Surrogate}/u.test(pasted);
    if (!replaces && !isLong && !isBroken) return;
    // Over a selection of the whole box, the paste does the right thing by itself.
    if (value && !isLong && !isBroken) return target.select();
    event.preventDefault();
    page.pasted = replaces || isLong ? pasted : value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    app.dataset.isPasting = ""; // app.css says so
    await page.roundTrip({ paste: await compressed(page.pasted) });
    delete app.dataset.isPasting;
  });
}

async function compressed(text) {
  const stream = new Blob([JSON.stringify(text)]).stream().pipeThrough(new CompressionStream("deflate"));
  const [blob, reader] = [await new Response(stream).blob(), new FileReader()];
  reader.readAsDataURL(blob);
  await new Promise((resolve) => (reader.onload = resolve));
  return reader.result.split(",")[1];
}
