import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Role, TokenScope } from "../../auth/roles";
import { defineBooleanColumn, defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "../columns";

// better-auth reads and writes the first four tables, and expects Date values.
const defineDateColumn = () => integer({ mode: "timestamp_ms" });
const defineTimestampColumns = () => ({
  createdAt: defineDateColumn()
    .notNull()
    .$defaultFn(() => new Date()),
  updatedAt: defineDateColumn()
    .notNull()
    .$defaultFn(() => new Date()),
});

export const users = sqliteTable("users", {
  id: text().primaryKey(),
  name: text().notNull(),
  email: text().notNull().unique(),
  emailVerified: defineBooleanColumn().notNull().default(false),
  image: text(),
  role: text().$type<Role>().notNull(),
  /** Users are deactivated, never deleted, so that their labels keep the author's name. */
  active: defineBooleanColumn().notNull().default(true),
  ...defineTimestampColumns(),
});

export const defineUserReference = () => text().references(() => users.id);

export const sessions = sqliteTable(
  "sessions",
  {
    id: text().primaryKey(),
    userId: defineUserReference().notNull(),
    token: text().notNull().unique(),
    expiresAt: defineDateColumn().notNull(),
    ipAddress: text(),
    userAgent: text(),
    ...defineTimestampColumns(),
  },
  (table) => [index("sessions_user").on(table.userId)],
);

export const accounts = sqliteTable("accounts", {
  id: text().primaryKey(),
  userId: defineUserReference().notNull(),
  accountId: text().notNull(),
  providerId: text().notNull(),
  password: text(),
  accessToken: text(),
  refreshToken: text(),
  idToken: text(),
  accessTokenExpiresAt: defineDateColumn(),
  refreshTokenExpiresAt: defineDateColumn(),
  scope: text(),
  ...defineTimestampColumns(),
});

export const verifications = sqliteTable("verifications", {
  id: text().primaryKey(),
  identifier: text().notNull(),
  value: text().notNull(),
  expiresAt: defineDateColumn().notNull(),
  ...defineTimestampColumns(),
});

/** A single-use link that creates an account, or resets the password of `userId` if that is set. */
export const invitations = sqliteTable("invitations", {
  id: defineIdColumn(),
  tokenHash: text().notNull().unique(),
  role: text().$type<Role>().notNull(),
  userId: defineUserReference(),
  /** Null for a link printed on the server's console. */
  createdBy: defineUserReference(),
  createdAt: defineCreatedAtColumn(),
  expiresAt: integer().notNull(),
});

export const apiTokens = sqliteTable("api_tokens", {
  id: defineIdColumn(),
  name: text().notNull(),
  tokenHash: text().notNull().unique(),
  scopes: defineJsonColumn<TokenScope[]>().notNull(),
  createdBy: defineUserReference(),
  createdAt: defineCreatedAtColumn(),
  lastUsedAt: integer(),
  revokedAt: integer(),
});
