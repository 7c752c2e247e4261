/** Keeps values with an object, such as linked tables or an analysis. The function that makes a value is its key. */
export class Stateful {
  private readonly states = new Map<unknown, unknown>();

  /** A value kept with this object, made by `create` on first use. */
  state<State>(create: (owner: this) => State): State {
    let state = this.states.get(create) as State;
    if (state === undefined && !this.states.has(create)) this.states.set(create, (state = create(this)));
    return state;
  }

  /** Drops what `state(create)` made, for example an analysis that an edit has outdated. */
  forget(create: (owner: this) => unknown): void {
    this.states.delete(create);
  }
}
