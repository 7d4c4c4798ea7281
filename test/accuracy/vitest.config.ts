import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

export default defineConfig({
  ...base,
  test: { include: ["test/accuracy/*.slow.ts"], testTimeout: 1_200_000, maxConcurrency: 2 },
});
