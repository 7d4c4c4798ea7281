CREATE TRIGGER calls_moved AFTER UPDATE OF started_at, origin ON calls BEGIN
  DELETE FROM call_changes WHERE call_id = new.id;
  INSERT INTO call_changes(call_id) VALUES (new.id);
END;
--> statement-breakpoint
CREATE TRIGGER call_figures_added AFTER INSERT ON call_figures BEGIN
  DELETE FROM call_changes WHERE call_id = new.call_id;
  INSERT INTO call_changes(call_id) VALUES (new.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER call_figures_changed AFTER UPDATE ON call_figures BEGIN
  DELETE FROM call_changes WHERE call_id = new.call_id;
  INSERT INTO call_changes(call_id) VALUES (new.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER call_figures_removed AFTER DELETE ON call_figures BEGIN
  DELETE FROM call_changes WHERE call_id = old.call_id;
  INSERT INTO call_changes(call_id) VALUES (old.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER call_tags_added AFTER INSERT ON call_tags BEGIN
  DELETE FROM call_changes WHERE call_id = new.call_id;
  INSERT INTO call_changes(call_id) VALUES (new.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER call_tags_changed AFTER UPDATE ON call_tags BEGIN
  DELETE FROM call_changes WHERE call_id = new.call_id;
  INSERT INTO call_changes(call_id) VALUES (new.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER call_tags_removed AFTER DELETE ON call_tags BEGIN
  DELETE FROM call_changes WHERE call_id = old.call_id;
  INSERT INTO call_changes(call_id) VALUES (old.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER flags_added AFTER INSERT ON flags BEGIN
  DELETE FROM call_changes WHERE call_id = new.call_id;
  INSERT INTO call_changes(call_id) VALUES (new.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER flags_changed AFTER UPDATE OF verdict, raised, said, kind ON flags BEGIN
  DELETE FROM call_changes WHERE call_id = new.call_id;
  INSERT INTO call_changes(call_id) VALUES (new.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER flags_removed AFTER DELETE ON flags BEGIN
  DELETE FROM call_changes WHERE call_id = old.call_id;
  INSERT INTO call_changes(call_id) VALUES (old.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER transcribed_turns_added AFTER INSERT ON transcribed_turns BEGIN
  DELETE FROM call_changes WHERE call_id = new.call_id;
  INSERT INTO call_changes(call_id) VALUES (new.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER transcribed_turns_changed AFTER UPDATE ON transcribed_turns BEGIN
  DELETE FROM call_changes WHERE call_id = new.call_id;
  INSERT INTO call_changes(call_id) VALUES (new.call_id);
END;
--> statement-breakpoint
CREATE TRIGGER transcribed_turns_removed AFTER DELETE ON transcribed_turns BEGIN
  DELETE FROM call_changes WHERE call_id = old.call_id;
  INSERT INTO call_changes(call_id) VALUES (old.call_id);
END;
