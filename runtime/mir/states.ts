/** Keeps values with an object, such as linked tables or an analysis. The function that makes a value is its key. */
export class Stateful {
  private readonly states = new Map<unknown, unknown>();

  /** A value kept with this object, made by `create` on first use. */
  state<State>(create: (owner: this) => State): State {
    let state = this.states.get(create) as State;
    if (state === undefined && !this.states.has(create)) this.states.set(create, (state = create(this)));
    return state;
  }

  /** This object's one instance of a class. */
  instance<State>(kind: new (owner: this) => State): State {
    return (this.states.get(kind) ?? this.states.set(kind, new kind(this)).get(kind)) as State;
  }

  /** Drops what `state` or `instance` has made, for example an analysis that an edit has outdated. */
  forget(create: object): void {
    this.states.delete(create);
  }
}
