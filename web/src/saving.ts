// Saving to a file: on request, and at each step unless the browser promises to keep the work.
import { byId } from "./dom";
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
    const when = new Date(Number(saved)).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    byId("saved").textContent = saved ? `Saved to a file: ${when}` : "Not saved to a file yet";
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
