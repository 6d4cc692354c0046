// Records a voice note, where the browser allows it.

const LONGEST_SECONDS = 120;
const $ = (id) => document.getElementById(id);

// `send` resolves to whether the note went. One that did not stays here, to be sent again.
export function offerRecording({ newId, send, onRefused }) {
  if (!navigator.mediaDevices?.getUserMedia || !window.MediaRecorder) return;
  let recorder, note, ticker;

  function show(recording) {
    $("recorder").hidden = !recording;
    $("composer").hidden = recording;
    $(recording ? "finish" : "record").focus();
  }

  function stop() {
    clearInterval(ticker);
    if (recorder.state !== "inactive") recorder.stop();
    for (const track of recorder.stream.getTracks()) track.stop();
  }

  async function start() {
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
    recorder = new MediaRecorder(microphone, { audioBitsPerSecond: 32_000 });
    note = { id: newId(), audio: new Promise((resolve) => (recorder.ondataavailable = (event) => resolve(event.data))) };
    recorder.start();
    const started = Date.now();
    const tick = () => {
      const seconds = Math.floor((Date.now() - started) / 1000);
      $("elapsed").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (seconds >= LONGEST_SECONDS) stop();
    };
    tick();
    ticker = setInterval(tick, 250);
    show(true);
  }

  $("record").hidden = false;
  $("record").onclick = async () => {
    $("record").disabled = true;
    await start().catch(onRefused);
    $("record").disabled = false;
  };
  $("discard").onclick = () => {
    stop();
    show(false);
  };
  $("finish").onclick = async () => {
    stop();
    show(false);
    $("record").disabled = true;
    if (!(await send(note.id, await note.audio))) show(true);
    $("record").disabled = false;
  };
}
