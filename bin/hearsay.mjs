#!/usr/bin/env node
import { fileURLToPath } from "node:url";

process.env.HEARSAY_ROOT = fileURLToPath(new URL("..", import.meta.url));
await import("../dist/main.js");
