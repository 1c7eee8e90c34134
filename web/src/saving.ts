// Saving to a file: on request, and at each step unless the browser promises to keep the work.
import { byId, when } from "./dom";
import type { Store } from "./store";
import type { Work } from "./work";
import { saveZip } from "./zip";

export class Saving {
  private isPromised = false;
  private readonly eachStep = byId("each-step") as HTMLInputElement;

  constructor(
    private readonly store: Store,
    private readonly work: Work,
  ) {
    this.eachStep.onchange = () => store.write({ "each step": this.eachStep.checked ? "" : "no" });
    byId("download").onclick = () => this.download();
    navigator.storage?.persist?.().then((isPromised) => {
      this.isPromised = isPromised;
      this.show();
    }, console.warn);
  }

  show(): void {
    const { saved, "each step": wish } = this.store.all;
    // The page cannot see whether a download was saved.
    byId("saved").textContent = saved ? `Download last started: ${when(saved)}` : "No download yet";
    byId("saving").hidden = this.isPromised;
    this.eachStep.checked = wish !== "no";
  }

  async download(): Promise<void> {
    await saveZip(this.work.forAZip);
    this.store.write({ saved: String(Date.now()) });
    this.show();
  }

  atANewStep(): void {
    if (!this.isPromised && this.eachStep.checked) this.download();
  }
}
