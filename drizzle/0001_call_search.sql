CREATE VIRTUAL TABLE call_search USING fts5(name, text, tokenize = 'unicode61 remove_diacritics 2', prefix = '2 3');
--> statement-breakpoint
INSERT INTO call_search(call_search, rank) VALUES ('secure-delete', 1);
--> statement-breakpoint
CREATE TRIGGER call_search_delete AFTER DELETE ON calls BEGIN DELETE FROM call_search WHERE rowid = old.id; END;
