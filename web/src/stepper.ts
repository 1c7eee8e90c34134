// Back, forward and a slider, for the trace and for the table. Arrow keys move the slider.
import { button, labelled, make } from "./dom";

export class Stepper {
  readonly controls: HTMLElement;
  private readonly slider = labelled(make("input", ""), "Position");

  constructor(
    private readonly count: number,
    private readonly draw: (index: number) => void,
  ) {
    Object.assign(this.slider, { type: "range", max: count - 1, value: 0 });
    this.slider.oninput = () => this.go(this.index);
    const back = button("Back", () => this.go(this.index - 1));
    const forward = button("Forward", () => this.go(this.index + 1));
    this.controls = make("div", "row", back, forward, this.slider);
  }

  get index(): number {
    return this.slider.valueAsNumber;
  }

  get isAtTheEnd(): boolean {
    return this.index === this.count - 1;
  }

  go(index: number): void {
    this.slider.valueAsNumber = index;
    this.draw(this.index);
  }
}
