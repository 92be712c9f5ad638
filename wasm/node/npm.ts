#!/usr/bin/env node
// The npm package's command. It imports nothing until it knows that this Node can read the rest.

/** tools/package/npm.py reads this line, and env/oldest-node.txt pins the one that is tested. */
const OLDEST_NODE = 20;

if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
  console.error(`kernelpad: needs Node ${OLDEST_NODE} or later; this is ${process.version}`);
  process.exit(1);
}
import("./process.ts").then(({ runCommand }) => runCommand("kernelpad"));
