CREATE TABLE `audit_log` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`created_at` integer NOT NULL,
	`actor` text NOT NULL,
	`act` text NOT NULL,
	`call_id` integer,
	`detail` text
);
--> statement-breakpoint
CREATE INDEX `audit_log_act` ON `audit_log` (`act`);--> statement-breakpoint
CREATE INDEX `audit_log_call` ON `audit_log` (`call_id`);--> statement-breakpoint
CREATE TABLE `calibration_items` (
	`id` text PRIMARY KEY NOT NULL,
	`session_id` integer NOT NULL,
	`position` integer NOT NULL,
	`call_id` integer NOT NULL,
	`ch` text,
	`spans` text NOT NULL,
	`focus` text,
	`lines` text NOT NULL,
	`reference_call_id` integer,
	`reference_spans` text,
	`machine` text NOT NULL,
	`condition` text NOT NULL,
	`stratum` text NOT NULL,
	`probability` real NOT NULL,
	`raters` text NOT NULL,
	FOREIGN KEY (`session_id`) REFERENCES `calibration_sessions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`reference_call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `calibration_items_session` ON `calibration_items` (`session_id`,`position`);--> statement-breakpoint
CREATE INDEX `calibration_items_call` ON `calibration_items` (`call_id`);--> statement-breakpoint
CREATE INDEX `calibration_items_reference` ON `calibration_items` (`reference_call_id`);--> statement-breakpoint
CREATE TABLE `calibration_labels` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`item_id` text NOT NULL,
	`user_id` text,
	`rater` text,
	`ruling` integer DEFAULT false NOT NULL,
	`label` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`item_id`) REFERENCES `calibration_items`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `calibration_labels_item` ON `calibration_labels` (`item_id`);--> statement-breakpoint
CREATE TABLE `calibration_sessions` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`target` text NOT NULL,
	`version` text,
	`population` text,
	`created_by` text NOT NULL,
	`created_at` integer NOT NULL,
	`closed_at` integer,
	`standing` text,
	`recall` text,
	FOREIGN KEY (`created_by`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `transcribed_turns` (
	`item_id` text PRIMARY KEY NOT NULL,
	`call_id` integer NOT NULL,
	`weight` real NOT NULL,
	`reference_words` integer NOT NULL,
	`live_errors` integer NOT NULL,
	`independent_errors` integer,
	FOREIGN KEY (`item_id`) REFERENCES `calibration_items`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `transcribed_turns_call` ON `transcribed_turns` (`call_id`);--> statement-breakpoint
CREATE TABLE `call_logs` (
	`call_id` integer PRIMARY KEY NOT NULL,
	`log` text NOT NULL,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `call_tags` (
	`call_id` integer NOT NULL,
	`key` text NOT NULL,
	`value` text NOT NULL,
	PRIMARY KEY(`call_id`, `key`),
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `call_tags_value` ON `call_tags` (`key`,`value`,`call_id`);--> statement-breakpoint
CREATE TABLE `calls` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`source` text NOT NULL,
	`external_id` text,
	`audio_hash` text,
	`folder` text NOT NULL,
	`file_per_speaker` integer DEFAULT false NOT NULL,
	`origin` text NOT NULL,
	`started_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`alignment` text DEFAULT '{}' NOT NULL,
	`status` text NOT NULL,
	`finished_layer` text,
	`status_message` text,
	`revision` integer DEFAULT 0 NOT NULL,
	`partial` integer DEFAULT false NOT NULL,
	`duration_ms` integer,
	`gap_p_50_ms` integer,
	`gap_p_95_ms` integer,
	`quality` text,
	`flag_count` integer DEFAULT 0 NOT NULL,
	`open_flags` integer DEFAULT 0 NOT NULL,
	`damage` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `calls_external` ON `calls` (`source`,`external_id`);--> statement-breakpoint
CREATE INDEX `calls_audio` ON `calls` (`audio_hash`);--> statement-breakpoint
CREATE INDEX `calls_started` ON `calls` (`started_at`);--> statement-breakpoint
CREATE INDEX `calls_damage` ON `calls` (`damage`,`open_flags`);--> statement-breakpoint
CREATE INDEX `calls_status` ON `calls` (`status`);--> statement-breakpoint
CREATE INDEX `calls_origin` ON `calls` (`origin`,`started_at`);--> statement-breakpoint
CREATE TABLE `evaluations` (
	`call_id` integer PRIMARY KEY NOT NULL,
	`evaluated_at` integer NOT NULL,
	`report` text NOT NULL,
	`measurements` text NOT NULL,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `flags` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`call_id` integer NOT NULL,
	`kind` text NOT NULL,
	`ch` text NOT NULL,
	`start_ms` integer NOT NULL,
	`end_ms` integer NOT NULL,
	`subject` text,
	`severity` text NOT NULL,
	`confidence` real NOT NULL,
	`message` text NOT NULL,
	`evidence` text NOT NULL,
	`damage` integer NOT NULL,
	`raised` integer DEFAULT true NOT NULL,
	`added_by` text,
	`detected` text,
	`verdict` text,
	`note` text DEFAULT '' NOT NULL,
	`said` text DEFAULT '' NOT NULL,
	`verdict_by` text,
	`verdict_at` integer,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`added_by`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`verdict_by`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `flags_call` ON `flags` (`call_id`,`kind`);--> statement-breakpoint
CREATE INDEX `flags_queue` ON `flags` (`verdict`,`raised`,`damage`,`kind`,`severity`,`call_id`);--> statement-breakpoint
CREATE TABLE `labels` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`flag_id` integer NOT NULL,
	`call_id` integer NOT NULL,
	`kind` text NOT NULL,
	`ch` text NOT NULL,
	`start_ms` integer NOT NULL,
	`end_ms` integer NOT NULL,
	`verdict` text,
	`note` text DEFAULT '' NOT NULL,
	`said` text DEFAULT '' NOT NULL,
	`user_id` text,
	`rater` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`flag_id`) REFERENCES `flags`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `labels_flag` ON `labels` (`flag_id`);--> statement-breakpoint
CREATE INDEX `labels_call` ON `labels` (`call_id`);--> statement-breakpoint
CREATE TABLE `reference_clips` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`call_id` integer NOT NULL,
	`start_ms` integer NOT NULL,
	`end_ms` integer NOT NULL,
	`note` text DEFAULT '' NOT NULL,
	`user_id` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `reference_clips_call` ON `reference_clips` (`call_id`);--> statement-breakpoint
CREATE TABLE `jobs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`kind` text NOT NULL,
	`key` text,
	`call_id` integer,
	`payload` text,
	`priority` integer NOT NULL,
	`state` text DEFAULT 'queued' NOT NULL,
	`run_at` integer NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`failures` integer DEFAULT 0 NOT NULL,
	`error` text,
	`worker` text,
	`lease` text,
	`lease_expires_at` integer,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `jobs_key_unique` ON `jobs` (`key`);--> statement-breakpoint
CREATE UNIQUE INDEX `jobs_lease_unique` ON `jobs` (`lease`);--> statement-breakpoint
CREATE INDEX `jobs_next` ON `jobs` (`state`,`kind`,`priority`,`id`);--> statement-breakpoint
CREATE INDEX `jobs_call` ON `jobs` (`call_id`);--> statement-breakpoint
CREATE TABLE `judge_answers` (
	`key` text PRIMARY KEY NOT NULL,
	`call_id` integer NOT NULL,
	`cached` text NOT NULL,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `judge_answers_call` ON `judge_answers` (`call_id`);--> statement-breakpoint
CREATE TABLE `judge_results` (
	`call_id` integer PRIMARY KEY NOT NULL,
	`incomplete` integer NOT NULL,
	`judged_at` integer NOT NULL,
	`answers` text NOT NULL,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `judge_spend` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`created_at` integer NOT NULL,
	`judge` text NOT NULL,
	`model` text NOT NULL,
	`input_tokens` integer DEFAULT 0 NOT NULL,
	`output_tokens` integer DEFAULT 0 NOT NULL,
	`cost_usd` real NOT NULL
);
--> statement-breakpoint
CREATE INDEX `judge_spend_time` ON `judge_spend` (`created_at`,`cost_usd`);--> statement-breakpoint
CREATE TABLE `accounts` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`account_id` text NOT NULL,
	`provider_id` text NOT NULL,
	`password` text,
	`access_token` text,
	`refresh_token` text,
	`id_token` text,
	`access_token_expires_at` integer,
	`refresh_token_expires_at` integer,
	`scope` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `api_tokens` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`token_hash` text NOT NULL,
	`scopes` text NOT NULL,
	`created_by` text,
	`created_at` integer NOT NULL,
	`last_used_at` integer,
	`revoked_at` integer,
	FOREIGN KEY (`created_by`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_tokens_tokenHash_unique` ON `api_tokens` (`token_hash`);--> statement-breakpoint
CREATE TABLE `invitations` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`token_hash` text NOT NULL,
	`role` text NOT NULL,
	`user_id` text,
	`created_by` text,
	`created_at` integer NOT NULL,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`created_by`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `invitations_tokenHash_unique` ON `invitations` (`token_hash`);--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`token` text NOT NULL,
	`expires_at` integer NOT NULL,
	`ip_address` text,
	`user_agent` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_token_unique` ON `sessions` (`token`);--> statement-breakpoint
CREATE INDEX `sessions_user` ON `sessions` (`user_id`);--> statement-breakpoint
CREATE TABLE `users` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`email` text NOT NULL,
	`email_verified` integer DEFAULT false NOT NULL,
	`image` text,
	`role` text NOT NULL,
	`active` integer DEFAULT true NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `users_email_unique` ON `users` (`email`);--> statement-breakpoint
CREATE TABLE `verifications` (
	`id` text PRIMARY KEY NOT NULL,
	`identifier` text NOT NULL,
	`value` text NOT NULL,
	`expires_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `call_assignments` (
	`call_id` integer PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `corrections` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`call_id` integer NOT NULL,
	`ch` text NOT NULL,
	`start_ms` integer NOT NULL,
	`end_ms` integer NOT NULL,
	`original` text NOT NULL,
	`text` text NOT NULL,
	`user_id` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `corrections_call` ON `corrections` (`call_id`);--> statement-breakpoint
CREATE TABLE `filter_assignments` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`filter` text NOT NULL,
	`user_id` text NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `setting_changes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` text NOT NULL,
	`user_id` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `settings` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`source_id` integer NOT NULL,
	`call_id` integer,
	`event` text NOT NULL,
	`state` text NOT NULL,
	`message` text,
	`recording_urls` text DEFAULT '[]' NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`source_id`) REFERENCES `sources`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `deliveries_source` ON `deliveries` (`source_id`);--> statement-breakpoint
CREATE INDEX `deliveries_call` ON `deliveries` (`call_id`);--> statement-breakpoint
CREATE TABLE `sources` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`platform` text NOT NULL,
	`name` text NOT NULL,
	`hook` text NOT NULL,
	`secret` text NOT NULL,
	`api_key` text NOT NULL,
	`api_url` text NOT NULL,
	`hosts` text NOT NULL,
	`caller_channel` integer,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sources_hook_unique` ON `sources` (`hook`);--> statement-breakpoint
CREATE TABLE `agent_releases` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`slug` text NOT NULL,
	`version` integer NOT NULL,
	`profile` text NOT NULL,
	`retired` integer DEFAULT false NOT NULL,
	`user_id` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `agent_releases_version` ON `agent_releases` (`slug`,`version`);--> statement-breakpoint
CREATE TABLE `live_recording_pieces` (
	`recording_id` text NOT NULL,
	`from_ms` integer NOT NULL,
	`caller` blob NOT NULL,
	`agent` blob NOT NULL,
	PRIMARY KEY(`recording_id`, `from_ms`),
	FOREIGN KEY (`recording_id`) REFERENCES `live_recordings`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `live_recordings` (
	`id` text PRIMARY KEY NOT NULL,
	`release_id` integer NOT NULL,
	`user_id` text NOT NULL,
	`started_at` integer NOT NULL,
	`touched_at` integer NOT NULL,
	`saved_ms` integer NOT NULL,
	`events` text NOT NULL,
	FOREIGN KEY (`release_id`) REFERENCES `agent_releases`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `scenario_clips` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`scenario_id` integer,
	`position` integer DEFAULT 0 NOT NULL,
	`call_id` integer,
	`directions` text NOT NULL,
	`duration_ms` integer NOT NULL,
	`created_at` integer NOT NULL,
	`audio` blob NOT NULL,
	FOREIGN KEY (`scenario_id`) REFERENCES `scenarios`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `scenario_clips_scenario` ON `scenario_clips` (`scenario_id`);--> statement-breakpoint
CREATE INDEX `scenario_clips_call` ON `scenario_clips` (`call_id`);--> statement-breakpoint
CREATE TABLE `scenarios` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`slug` text NOT NULL,
	`suite` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `scenarios_slug_unique` ON `scenarios` (`slug`);--> statement-breakpoint
CREATE TABLE `test_run_items` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`run_id` integer NOT NULL,
	`scenario_id` integer,
	`name` text NOT NULL,
	`state` text DEFAULT 'waiting' NOT NULL,
	`call_id` integer,
	`error` text,
	FOREIGN KEY (`run_id`) REFERENCES `test_runs`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`scenario_id`) REFERENCES `scenarios`(`id`) ON UPDATE no action ON DELETE set null,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `test_run_items_run` ON `test_run_items` (`run_id`);--> statement-breakpoint
CREATE INDEX `test_run_items_call` ON `test_run_items` (`call_id`);--> statement-breakpoint
CREATE TABLE `test_runs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`title` text NOT NULL,
	`release_id` integer NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`release_id`) REFERENCES `agent_releases`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `alert_events` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`message` text NOT NULL,
	`path` text NOT NULL,
	`delivery` text NOT NULL,
	`error` text,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `alerts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`metric` text NOT NULL,
	`limit` real NOT NULL,
	`window_hours` integer NOT NULL,
	`min_calls` integer NOT NULL,
	`tags` text NOT NULL,
	`created_by` text,
	`value` real,
	`calls` integer DEFAULT 0 NOT NULL,
	`firing_since` integer,
	`calm_since` integer,
	FOREIGN KEY (`created_by`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `call_changes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`call_id` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `call_changes_callId_unique` ON `call_changes` (`call_id`);--> statement-breakpoint
CREATE TABLE `call_figures` (
	`call_id` integer PRIMARY KEY NOT NULL,
	`figures` text NOT NULL,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `regression_cases` (
	`suite` text NOT NULL,
	`flag_id` integer NOT NULL,
	`user_id` text,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`suite`, `flag_id`),
	FOREIGN KEY (`flag_id`) REFERENCES `flags`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `regression_cases_flag` ON `regression_cases` (`flag_id`);