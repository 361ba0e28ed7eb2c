// What a world and a snapshot both let you read.

import { get, getList, text } from "./calls.js";
import { ComponentType } from "./component.js";
import { Entities } from "./entities.js";
import { numberOf, unless } from "./errors.js";
import { Floor } from "./floor.js";
import { wasm } from "./instance.js";
import { Owned } from "./owned.js";
import { Variables } from "./values.js";

const WHICH_FLOORS = ["all", "active", "inactive"] as const;

export class Contents extends Owned {
  readonly variables = new Variables(this);
  readonly entities = new Entities(this);

  /** It throws if there is none. */
  floor(id: string): Floor {
    return new Floor(
      this,
      get("u64", (out) => wasm.tv_floor_find(this.handle, text(id), out)),
    );
  }

  findFloor(id: string, which: "all" | "active" = "all"): Floor | undefined {
    const find = which === "active" ? wasm.tv_floor_find_active : wasm.tv_floor_find;
    return unless(
      "NOT_FOUND",
      () =>
        new Floor(
          this,
          get("u64", (out) => find(this.handle, text(id), out)),
        ),
    );
  }

  floors(which: (typeof WHICH_FLOORS)[number] = "all"): Floor[] {
    const handles = getList("u64", (...buffer) =>
      wasm.tv_floor_list(this.handle, numberOf(WHICH_FLOORS, which), ...buffer),
    );
    return handles.map((handle) => new Floor(this, handle));
  }
}

/** A snapshot, read like a world. A call that would change it fails. It is good until the snapshot is disposed of. */
export class View extends Contents {
  /** @internal */
  constructor(readonly snapshot: { handle: bigint }) {
    super(
      get("u64", (out) => wasm.tv_snapshot_get_view(snapshot.handle, out)),
      () => 0,
    );
  }

  /** A world's type, as this view has it. */
  type<In, Out>({ key, codec }: ComponentType<In, Out>): ComponentType<In, Out> {
    return new ComponentType(
      this,
      key,
      get("u64", (out) => wasm.tv_type_find(this.handle, text(key), out)),
      codec,
    );
  }
}
