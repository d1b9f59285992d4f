// What the user has switched on. The tab keeps it, so that it is known before the first paint.

const SWITCHES = { hasDetails: false, showsWorking: false, show: "text", speed: "", views: {} };

function readSwitches() {
  try {
    return { ...SWITCHES, ...JSON.parse(sessionStorage.getItem("bpe-stepper")) };
  } catch {
    return { ...SWITCHES, ...globalThis.bpeSwitches }; // storage is refused, as in a sandboxed frame
  }
}

function keepSwitches(switches) {
  try {
    sessionStorage.setItem("bpe-stepper", JSON.stringify(switches));
  } catch {
    globalThis.bpeSwitches = switches;
  }
}
