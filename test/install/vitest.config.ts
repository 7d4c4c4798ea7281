import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

export default defineConfig({ ...base, test: { include: ["test/install/*.slow.ts"], testTimeout: 900_000 } });
