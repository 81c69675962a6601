"""The database's schema, as the list of migrations that build it."""

# The schema's version is the number of these that have run. Add to the end, and change none.
MIGRATIONS = [
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        seating TEXT NOT NULL,
        waiting TEXT NOT NULL,
        result TEXT NOT NULL,
        updated REAL NOT NULL
    );
    CREATE TABLE deals (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        record TEXT NOT NULL
    );
    CREATE TABLE moves (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        move TEXT NOT NULL,
        chance TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE members (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        key TEXT NOT NULL,
        is_host INTEGER NOT NULL,
        PRIMARY KEY (table_id, key)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_key ON members (key);
    """,
    """
    CREATE TABLE packs (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        is_playable INTEGER NOT NULL,
        is_shared INTEGER NOT NULL,
        updated REAL NOT NULL,
        draft TEXT NOT NULL,
        original TEXT NOT NULL
    );
    """,
    """
    ALTER TABLE tables ADD COLUMN visited REAL NOT NULL DEFAULT 0;
    CREATE TABLE receipts (id TEXT PRIMARY KEY, made REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    INSERT INTO settings VALUES ('visits counted since', strftime('%s', 'now'));
    CREATE TABLE pack_notes (
        pack_id TEXT PRIMARY KEY REFERENCES packs ON DELETE CASCADE,
        notes TEXT NOT NULL
    );
    CREATE TABLE pack_steps (
        pack_id TEXT NOT NULL REFERENCES packs ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        step TEXT NOT NULL,
        snapshot BLOB,
        PRIMARY KEY (pack_id, revision)
    );
    """,
    """
    CREATE TABLE pictures (digest TEXT PRIMARY KEY, size INT, content BLOB);
    CREATE TABLE pack_pictures (pack_id TEXT REFERENCES packs ON DELETE CASCADE,
    name TEXT, digest TEXT, released INT, PRIMARY KEY (pack_id, name));
    CREATE TABLE table_pictures (table_id TEXT REFERENCES tables ON DELETE CASCADE,
    name TEXT, digest TEXT, PRIMARY KEY (table_id, name));
    CREATE INDEX in_packs ON pack_pictures (digest);
    CREATE INDEX at_tables ON table_pictures (digest);
    CREATE VIEW used AS
    SELECT digest FROM pack_pictures UNION ALL SELECT digest FROM table_pictures;
    CREATE TRIGGER tidy_pack AFTER DELETE ON pack_pictures BEGIN DELETE FROM pictures
    WHERE digest = old.digest AND NOT EXISTS (SELECT 1 FROM used WHERE digest = old.digest); END;
    CREATE TRIGGER tidy_table AFTER DELETE ON table_pictures BEGIN DELETE FROM pictures
    WHERE digest = old.digest AND NOT EXISTS (SELECT 1 FROM used WHERE digest = old.digest); END;
    """,
    """
    CREATE TABLE rooms (
        id TEXT PRIMARY KEY,
        code TEXT NOT NULL,
        content TEXT NOT NULL,
        updated REAL NOT NULL
    );
    CREATE INDEX rooms_by_code ON rooms (code);
    CREATE TABLE room_members (
        room_id TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        key TEXT NOT NULL,
        PRIMARY KEY (room_id, key)
    ) WITHOUT ROWID;
    CREATE INDEX room_members_by_key ON room_members (key);
    CREATE TABLE room_messages (
        room_id TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        number INTEGER NOT NULL,
        content TEXT NOT NULL,
        sent REAL NOT NULL,
        PRIMARY KEY (room_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE table_messages (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        content TEXT NOT NULL,
        sent REAL NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE passes (
        digest TEXT PRIMARY KEY,
        place TEXT NOT NULL,
        who TEXT NOT NULL,
        made REAL NOT NULL
    ) WITHOUT ROWID;
    ALTER TABLE members ADD COLUMN is_finished INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE members ADD COLUMN updated REAL NOT NULL DEFAULT 0;
    DROP INDEX members_by_key;
    UPDATE members SET is_finished = result != 'null', updated = tables.updated
    FROM tables WHERE id = table_id;
    CREATE INDEX members_in_order ON members (key, is_finished, updated DESC);
    """,
]
