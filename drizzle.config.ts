import { defineConfig } from "drizzle-kit";

export default defineConfig({
  dialect: "sqlite",
  schema: ["./lib/server/db/schema/*.ts", "./lib/features/*/schema.ts"],
  out: "./drizzle",
  casing: "snake_case",
});
