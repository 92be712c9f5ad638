// Compiles only while the API's types declare each field of the frozen results, with its type.

import type { useTheApi } from "./client.ts";

interface Samples {
  report: typeof import("./results/api-report.json");
  picture: typeof import("./results/api-picture.json");
  debugger: typeof import("./results/api-debugger.json");
  analyser: typeof import("./results/api-analyser.json");
  files: typeof import("./results/api-files.json");
  failure: typeof import("./results/api-failure.json");
  runs: typeof import("./results/api-runs.json");
  agent: typeof import("./results/api-agent.json");
}

type FieldOf<Type, Name> = Type extends unknown ? Type[Name & keyof Type] : never;
type ItemOf<Type> = Type extends readonly (infer Item)[] ? Item : never;

/** The paths in `Sample` for which `Type` has no fitting declaration. */
type Undeclared<Sample, Type, Path extends string> = Sample extends null | undefined
  ? never
  : Sample extends readonly (infer Item)[]
    ? Undeclared<Item, ItemOf<Type>, Path>
    : Sample extends object
      ? {
          [Name in keyof Sample & string]: Undeclared<
            Sample[Name],
            FieldOf<Type, Name>,
            `${Path}.${Name}`
          >;
        }[keyof Sample & string]
      : [Extract<Type, Sample extends boolean ? boolean : Sample>] extends [never]
        ? Path
        : never;

type None<Paths extends never> = Paths;

export type Check = None<Undeclared<Samples, Awaited<ReturnType<typeof useTheApi>>, "">>;
