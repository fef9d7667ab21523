BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
CREATE TABLE bot_moves (
	game_number BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	move TEXT NOT NULL, 
	status TEXT NOT NULL, 
	score INTEGER NOT NULL, 
	moves INTEGER NOT NULL, 
	position TEXT NOT NULL, 
	CONSTRAINT pk_bot_moves PRIMARY KEY (game_number, at), 
	CONSTRAINT fk_bot_moves_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE challenges (
	id TEXT NOT NULL, 
	game_number BIGINT NOT NULL, 
	CONSTRAINT pk_challenges PRIMARY KEY (id), 
	CONSTRAINT fk_challenges_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE
);
CREATE TABLE daily_deals (
	day TEXT NOT NULL, 
	game TEXT NOT NULL, 
	seed TEXT NOT NULL, level TEXT, 
	CONSTRAINT pk_daily_deals PRIMARY KEY (day, game)
);
CREATE TABLE devices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id BIGINT NOT NULL, 
	token_hash TEXT NOT NULL, 
	label TEXT NOT NULL, 
	created_at BIGINT NOT NULL, attempt_hash TEXT, 
	CONSTRAINT fk_devices_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT uq_devices_token_hash UNIQUE (token_hash)
);
INSERT INTO "devices" VALUES(1,1,'dbe8174213434ac6c80eaae08a9885771c609c8d2ece96bd23e83783d07f84c7','A program',1893585600002,NULL);
INSERT INTO "devices" VALUES(2,2,'fd05ce956e693e65954fbee6fcb27066b216d21bb9d145dd3643f61d25df2863','A program',1893585600006,NULL);
CREATE TABLE games (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	player_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	options TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	rules_version INTEGER NOT NULL, 
	autoplay TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	seed_known BOOLEAN NOT NULL, 
	ranked BOOLEAN NOT NULL, 
	winnable BOOLEAN NOT NULL, 
	shared BOOLEAN NOT NULL, 
	day TEXT, 
	race_id TEXT, 
	challenge_id TEXT, 
	secret_until BIGINT, 
	counted BOOLEAN NOT NULL, 
	started_at BIGINT, 
	finished_at BIGINT, 
	status TEXT NOT NULL, 
	hints INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	depth INTEGER NOT NULL, 
	height INTEGER NOT NULL, 
	moves INTEGER NOT NULL, 
	undos INTEGER NOT NULL, 
	score INTEGER NOT NULL, 
	millis BIGINT NOT NULL, 
	moved_at BIGINT, 
	last_request TEXT NOT NULL, 
	position TEXT NOT NULL, past_day TEXT, board_closes_at BIGINT, race_starts_at BIGINT, race_ends_at BIGINT, ordinal INTEGER, ending TEXT, level TEXT, asked_level TEXT, 
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT uq_games_id UNIQUE (id)
);
INSERT INTO "games" VALUES(1,'4aumng2ncyhjin',1,'golf','wrap=no','AC JS 6D 5S QD 4S 7D 7C 4D KC 5H 3H 2C QS QC 6C 3C 7S JD 2D 6H 8H TS 8C 4C 9D 3S 9S 2S 3D TH AH 7H 8S AD TC 4H JH 6S AS KS 5C 9H KD TD JC KH 9C 2H 8D QH 5D',1,'safe',1893585600015,0,1,1,0,NULL,'g7zmw3aehq4uwz',NULL,1893585903014,0,1893585603023,1893585603029,'lost',0,3,2,2,2,0,1,15,1893585603029,'resign','aySEh,RnuN,vWiCM,tsBmc,TkPHA,peflF,zVwJb,rUDgGYOLXIqZdxQ.32767,Koj 1 0 0 0 0 ',NULL,NULL,1893585603014,1893585903014,NULL,'given_up',NULL,NULL);
INSERT INTO "games" VALUES(2,'3twn6zdk97kq9d',2,'golf','wrap=no','AC JS 6D 5S QD 4S 7D 7C 4D KC 5H 3H 2C QS QC 6C 3C 7S JD 2D 6H 8H TS 8C 4C 9D 3S 9S 2S 3D TH AH 7H 8S AD TC 4H JH 6S AS KS 5C 9H KD TD JC KH 9C 2H 8D QH 5D',1,'safe',1893585600016,0,1,1,0,NULL,'g7zmw3aehq4uwz',NULL,1893585903014,0,1893585603039,1893585903014,'lost',0,2,1,1,1,0,0,300000,1893585903014,'resign','aySEh,RnuNj,vWiCM,tsBmc,TkPHA,peflF,zVwJb,rUDgGYOLXIqZdxQ.32767,Ko 1 0 0 0 0 ',NULL,NULL,1893585603014,1893585903014,NULL,'time_out',NULL,NULL);
INSERT INTO "games" VALUES(3,'ceqzj99wbrhbsk',1,'golf','wrap=no','AC JS 6D 5S QD 4S 7D 7C 4D KC 5H 3H 2C QS QC 6C 3C 7S JD 2D 6H 8H TS 8C 4C 9D 3S 9S 2S 3D TH AH 7H 8S AD TC 4H JH 6S AS KS 5C 9H KD TD JC KH 9C 2H 8D QH 5D',1,'safe',1893589263055,0,1,1,0,NULL,'m4zgqdrjncsyqp',NULL,1893589566054,0,1893589266063,1893589566054,'lost',0,3,2,2,2,0,1,300000,1893589566054,'resign','aySEh,RnuN,vWiCM,tsBmc,TkPHA,peflF,zVwJb,rUDgGYOLXIqZdxQ.32767,Koj 1 0 0 0 0 ',NULL,NULL,1893589266054,1893589566054,NULL,'time_out',NULL,NULL);
INSERT INTO "games" VALUES(4,'363jqgp3ri45kc',2,'golf','wrap=no','AC JS 6D 5S QD 4S 7D 7C 4D KC 5H 3H 2C QS QC 6C 3C 7S JD 2D 6H 8H TS 8C 4C 9D 3S 9S 2S 3D TH AH 7H 8S AD TC 4H JH 6S AS KS 5C 9H KD TD JC KH 9C 2H 8D QH 5D',1,'safe',1893589263056,0,1,1,0,NULL,'m4zgqdrjncsyqp',NULL,1893589566054,0,NULL,1893589566054,'lost',0,1,0,0,0,0,0,300000,1893589566054,'resign','aySEh,RnuNj,vWiCM,tsBmc,TkPHA,peflF,zVwJb,rUDgGYOLXIqZdxQo.65535,K 1 0 0 0 0 ',NULL,NULL,1893589266054,1893589566054,NULL,'time_out',NULL,NULL);
INSERT INTO "games" VALUES(5,'asainwvetpfdak',1,'golf','wrap=no','AC JS 6D 5S QD 4S 7D 7C 4D KC 5H 3H 2C QS QC 6C 3C 7S JD 2D 6H 8H TS 8C 4C 9D 3S 9S 2S 3D TH AH 7H 8S AD TC 4H JH 6S AS KS 5C 9H KD TD JC KH 9C 2H 8D QH 5D',1,'safe',1893592866087,0,1,1,0,NULL,'92k822mdd352ag',NULL,1893593169086,0,1893592869095,1893593169086,'lost',0,3,2,2,2,0,1,300000,1893593169086,'resign','aySEh,RnuN,vWiCM,tsBmc,TkPHA,peflF,zVwJb,rUDgGYOLXIqZdxQ.32767,Koj 1 0 0 0 0 ',NULL,NULL,1893592869086,1893593169086,NULL,'time_out',NULL,NULL);
INSERT INTO "games" VALUES(6,'wy2qhhu67eygsr',2,'golf','wrap=no','AC JS 6D 5S QD 4S 7D 7C 4D KC 5H 3H 2C QS QC 6C 3C 7S JD 2D 6H 8H TS 8C 4C 9D 3S 9S 2S 3D TH AH 7H 8S AD TC 4H JH 6S AS KS 5C 9H KD TD JC KH 9C 2H 8D QH 5D',1,'safe',1893592866088,0,1,1,0,NULL,'92k822mdd352ag',NULL,1893593169086,0,1893592869108,1893593169086,'lost',0,2,1,1,1,0,0,300000,1893593169086,'resign','aySEh,RnuNj,vWiCM,tsBmc,TkPHA,peflF,zVwJb,rUDgGYOLXIqZdxQ.32767,Ko 1 0 0 0 0 ',NULL,NULL,1893592869086,1893593169086,NULL,'time_out',NULL,NULL);
INSERT INTO "games" VALUES(7,'tueyzipjx9zz63',1,'golf','wrap=no','AC JS 6D 5S QD 4S 7D 7C 4D KC 5H 3H 2C QS QC 6C 3C 7S JD 2D 6H 8H TS 8C 4C 9D 3S 9S 2S 3D TH AH 7H 8S AD TC 4H JH 6S AS KS 5C 9H KD TD JC KH 9C 2H 8D QH 5D',1,'safe',1893596469127,0,1,1,0,NULL,'a2fmbei7snnt3c',NULL,1893596473157,0,1893596472135,1893596473151,'lost',0,3,2,2,2,0,1,1025,1893596473151,'resign','aySEh,RnuN,vWiCM,tsBmc,TkPHA,peflF,zVwJb,rUDgGYOLXIqZdxQ.32767,Koj 1 0 0 0 0 ',NULL,NULL,1893596472126,1893596772126,NULL,'given_up',NULL,NULL);
INSERT INTO "games" VALUES(8,'s5rzyvp4wgcr8t',2,'golf','wrap=no','AC JS 6D 5S QD 4S 7D 7C 4D KC 5H 3H 2C QS QC 6C 3C 7S JD 2D 6H 8H TS 8C 4C 9D 3S 9S 2S 3D TH AH 7H 8S AD TC 4H JH 6S AS KS 5C 9H KD TD JC KH 9C 2H 8D QH 5D',1,'safe',1893596469128,0,1,1,0,NULL,'a2fmbei7snnt3c',NULL,1893596473157,0,NULL,1893596472146,'lost',0,1,0,0,0,0,0,20,1893596472146,'resign','aySEh,RnuNj,vWiCM,tsBmc,TkPHA,peflF,zVwJb,rUDgGYOLXIqZdxQo.65535,K 1 0 0 0 0 ',NULL,NULL,1893596472126,1893596772126,NULL,'given_up',NULL,NULL);
CREATE TABLE high_scores (
	player_id BIGINT NOT NULL, 
	period TEXT NOT NULL, 
	board TEXT NOT NULL, 
	merit BIGINT NOT NULL, 
	game_number BIGINT NOT NULL, 
	CONSTRAINT pk_high_scores PRIMARY KEY (player_id, period, board), 
	CONSTRAINT fk_high_scores_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE, 
	CONSTRAINT fk_high_scores_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE hints (
	game_number BIGINT NOT NULL, 
	ordinal INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	move TEXT, 
	reason TEXT NOT NULL, 
	"plan" TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	CONSTRAINT pk_hints PRIMARY KEY (game_number, ordinal), 
	CONSTRAINT fk_hints_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE
);
CREATE TABLE installation (
	id TEXT NOT NULL, 
	CONSTRAINT pk_installation PRIMARY KEY (id)
);
INSERT INTO "installation" VALUES('fda43575');
CREATE TABLE log (
	game_number BIGINT NOT NULL, 
	version INTEGER NOT NULL, 
	entry TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	CONSTRAINT pk_log PRIMARY KEY (game_number, version), 
	CONSTRAINT fk_log_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "log" VALUES(1,0,'',1893585600015);
INSERT INTO "log" VALUES(1,1,'draw',1893585603023);
INSERT INTO "log" VALUES(1,2,'3D-w',1893585603026);
INSERT INTO "log" VALUES(1,3,'resign',1893585603029);
INSERT INTO "log" VALUES(2,0,'',1893585600016);
INSERT INTO "log" VALUES(2,1,'draw',1893585603039);
INSERT INTO "log" VALUES(2,2,'resign',1893585903014);
INSERT INTO "log" VALUES(3,0,'',1893589263055);
INSERT INTO "log" VALUES(3,1,'draw',1893589266063);
INSERT INTO "log" VALUES(3,2,'3D-w',1893589266066);
INSERT INTO "log" VALUES(3,3,'resign',1893589566054);
INSERT INTO "log" VALUES(4,0,'',1893589263056);
INSERT INTO "log" VALUES(4,1,'resign',1893589566054);
INSERT INTO "log" VALUES(5,0,'',1893592866087);
INSERT INTO "log" VALUES(5,1,'draw',1893592869095);
INSERT INTO "log" VALUES(5,2,'3D-w',1893592869100);
INSERT INTO "log" VALUES(5,3,'resign',1893593169086);
INSERT INTO "log" VALUES(6,0,'',1893592866088);
INSERT INTO "log" VALUES(6,1,'draw',1893592869108);
INSERT INTO "log" VALUES(6,2,'resign',1893593169086);
INSERT INTO "log" VALUES(7,0,'',1893596469127);
INSERT INTO "log" VALUES(7,1,'draw',1893596472135);
INSERT INTO "log" VALUES(7,2,'3D-w',1893596472138);
INSERT INTO "log" VALUES(7,3,'resign',1893596473151);
INSERT INTO "log" VALUES(8,0,'',1893596469128);
INSERT INTO "log" VALUES(8,1,'resign',1893596472146);
CREATE TABLE offline_deals (
	game TEXT NOT NULL, 
	options TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	level TEXT, 
	CONSTRAINT pk_offline_deals PRIMARY KEY (game, options, seed)
);
CREATE TABLE offline_keys (
	"key" TEXT NOT NULL, 
	player_id BIGINT NOT NULL, 
	CONSTRAINT pk_offline_keys PRIMARY KEY ("key"), 
	CONSTRAINT fk_offline_keys_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE pairings (
	code_hash TEXT NOT NULL, 
	device_id BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	CONSTRAINT pk_pairings PRIMARY KEY (code_hash), 
	CONSTRAINT fk_pairings_device_id FOREIGN KEY(device_id) REFERENCES devices (id) ON DELETE CASCADE
);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	password_hash TEXT, 
	recovery_hash TEXT, 
	preferences TEXT NOT NULL, 
	created_at BIGINT NOT NULL, hidden BOOLEAN DEFAULT 0 NOT NULL, is_program BOOLEAN DEFAULT 0 NOT NULL, bot_strength TEXT, 
	CONSTRAINT uq_players_name_key UNIQUE (name_key)
);
INSERT INTO "players" VALUES(1,'Ann','ann','$argon2id$v=19$m=65536,t=3,p=4$qUi8wWCpBxSmFl//95PqGA$aOCbQpl/TRkQbJ5+GSG/XAPVqXAqCEeJ7vhqej9G/6I','c379a7ef31024f47a1ed5de69b2b3ff40ac4a02ce28cbe3aac810386bbc32f03','{}',1893585600001,0,0,NULL);
INSERT INTO "players" VALUES(2,'Bob','bob','$argon2id$v=19$m=65536,t=3,p=4$Po/ShNBXnxDOYLTo3GFl+A$2Amip54zspT5GRq8wK3bucVsDtBnt8uBDJqZ4ZAsHco','6fef3d26d872f61c7f76fdc2ae9d6cd261c695f3e933206bb8a68eb504cb5ffc','{}',1893585600005,0,0,NULL);
CREATE TABLE puzzle_sources (
	game_number BIGINT NOT NULL, 
	CONSTRAINT pk_puzzle_sources PRIMARY KEY (game_number), 
	CONSTRAINT fk_puzzle_sources_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE
);
CREATE TABLE puzzle_tries (
	id TEXT NOT NULL, 
	player_id BIGINT NOT NULL, 
	puzzle BIGINT NOT NULL, 
	again BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	moves TEXT NOT NULL, 
	status TEXT NOT NULL, 
	ordinal INTEGER, 
	rating DOUBLE, 
	change DOUBLE, 
	CONSTRAINT pk_puzzle_tries PRIMARY KEY (id), 
	CONSTRAINT fk_puzzle_tries_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_puzzle_tries_puzzle FOREIGN KEY(puzzle) REFERENCES puzzles (number) ON DELETE CASCADE
);
CREATE TABLE puzzles (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game TEXT NOT NULL, 
	options TEXT NOT NULL, 
	record TEXT NOT NULL, 
	holding TEXT NOT NULL, 
	solved TEXT NOT NULL, 
	solution TEXT NOT NULL, 
	rating DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	game_number BIGINT, 
	CONSTRAINT fk_puzzles_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE
);
CREATE TABLE race_queues (
	name TEXT NOT NULL, 
	race_id TEXT NOT NULL, 
	CONSTRAINT pk_race_queues PRIMARY KEY (name)
)
 WITHOUT ROWID

;
CREATE TABLE racers (
	race_id TEXT NOT NULL, 
	player_id BIGINT NOT NULL, 
	seat INTEGER NOT NULL, 
	seen_at BIGINT NOT NULL, 
	game_number BIGINT, 
	place INTEGER, won BOOLEAN, plan_due_at BIGINT, rating_order INTEGER, rating INTEGER, rating_change INTEGER, 
	CONSTRAINT pk_racers PRIMARY KEY (race_id, player_id), 
	CONSTRAINT fk_racers_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE, 
	CONSTRAINT fk_racers_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_racers_race_id FOREIGN KEY(race_id) REFERENCES races (id) ON DELETE CASCADE
);
INSERT INTO "racers" VALUES('g7zmw3aehq4uwz',1,0,1893585600008,1,1,0,NULL,NULL,NULL,NULL);
INSERT INTO "racers" VALUES('g7zmw3aehq4uwz',2,1,1893585600010,2,2,0,NULL,NULL,NULL,NULL);
INSERT INTO "racers" VALUES('m4zgqdrjncsyqp',1,0,1893589203048,3,1,1,NULL,1,1579,79);
INSERT INTO "racers" VALUES('m4zgqdrjncsyqp',2,1,1893589203050,4,2,0,NULL,1,1421,-79);
INSERT INTO "racers" VALUES('92k822mdd352ag',1,0,1893592866080,5,1,1,NULL,2,1619,40);
INSERT INTO "racers" VALUES('92k822mdd352ag',2,1,1893592866082,6,2,0,NULL,2,1381,-40);
INSERT INTO "racers" VALUES('a2fmbei7snnt3c',1,0,1893596469120,7,1,0,NULL,NULL,NULL,NULL);
INSERT INTO "racers" VALUES('a2fmbei7snnt3c',2,1,1893596469122,8,2,0,NULL,NULL,NULL,NULL);
CREATE TABLE races (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	options TEXT NOT NULL, 
	limit_seconds INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	starts_at BIGINT, 
	finished_at BIGINT, 
	rematch_id TEXT, listed BOOLEAN DEFAULT 0 NOT NULL, gathers_until BIGINT, seed TEXT, ranked BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_races PRIMARY KEY (id)
);
INSERT INTO "races" VALUES('g7zmw3aehq4uwz','golf','wrap=no',300,1893585600007,1893585603014,1893585903014,NULL,0,NULL,NULL,0);
INSERT INTO "races" VALUES('m4zgqdrjncsyqp','golf','wrap=no',300,1893589203047,1893589266054,1893589566054,NULL,0,NULL,NULL,1);
INSERT INTO "races" VALUES('92k822mdd352ag','golf','wrap=no',300,1893592866079,1893592869086,1893593169086,NULL,0,NULL,NULL,1);
INSERT INTO "races" VALUES('a2fmbei7snnt3c','golf','wrap=no',300,1893596469119,1893596472126,1893596473157,NULL,0,NULL,NULL,0);
CREATE TABLE ratings (
	player_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	races INTEGER NOT NULL, 
	CONSTRAINT pk_ratings PRIMARY KEY (player_id, game), 
	CONSTRAINT fk_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "ratings" VALUES(1,'golf',1.61947984470192795922e+03,237.116757993059,2);
INSERT INTO "ratings" VALUES(2,'golf',1.38052015529807204079e+03,237.116757993059,2);
CREATE TABLE reviews (
	game_number BIGINT NOT NULL, 
	claimed_at BIGINT NOT NULL, 
	progress DOUBLE NOT NULL, 
	result TEXT, so_far TEXT, chance DOUBLE, mistakes INTEGER, 
	CONSTRAINT pk_reviews PRIMARY KEY (game_number), 
	CONSTRAINT fk_reviews_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE
);
CREATE TABLE sign_outs (
	token_hash TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	CONSTRAINT pk_sign_outs PRIMARY KEY (token_hash)
);
CREATE TABLE steps (
	game_number BIGINT NOT NULL, 
	depth INTEGER NOT NULL, 
	position TEXT NOT NULL, 
	moves INTEGER NOT NULL, 
	CONSTRAINT pk_steps PRIMARY KEY (game_number, depth), 
	CONSTRAINT fk_steps_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE tallies (
	player_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	played INTEGER NOT NULL, 
	won INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	best_streak INTEGER NOT NULL, 
	best_score INTEGER, 
	best_millis BIGINT, 
	fewest_moves INTEGER, 
	other_played INTEGER NOT NULL, 
	other_won INTEGER NOT NULL, 
	CONSTRAINT pk_tallies PRIMARY KEY (player_id, game), 
	CONSTRAINT fk_tallies_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES(1,'golf',0,0,0,0,NULL,NULL,NULL,4,0);
INSERT INTO "tallies" VALUES(2,'golf',0,0,0,0,NULL,NULL,NULL,2,0);
CREATE TABLE win_rates (
	player_id BIGINT NOT NULL, 
	period TEXT NOT NULL, 
	board TEXT NOT NULL, 
	merit BIGINT NOT NULL, 
	played INTEGER NOT NULL, 
	won INTEGER NOT NULL, 
	CONSTRAINT pk_win_rates PRIMARY KEY (player_id, period, board), 
	CONSTRAINT fk_win_rates_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "win_rates" VALUES(1,'all','races',342371953,2,2);
INSERT INTO "win_rates" VALUES(2,'all','races',0,2,0);
CREATE TABLE winnable_deals (
	game TEXT NOT NULL, 
	options TEXT NOT NULL, 
	seed TEXT NOT NULL, level TEXT, 
	CONSTRAINT pk_winnable_deals PRIMARY KEY (game, options, seed)
);
CREATE INDEX ix_races_finished_at ON races (finished_at);
CREATE INDEX ix_devices_player_id ON devices (player_id);
CREATE INDEX ix_games_challenge_id ON games (challenge_id) WHERE challenge_id IS NOT NULL;
CREATE INDEX ix_games_player_id_day ON games (player_id, day) WHERE day IS NOT NULL;
CREATE INDEX ix_games_player_id_game_number ON games (player_id, game, number);
CREATE INDEX ix_games_player_id_number ON games (player_id, number);
CREATE INDEX ix_games_player_id_status_number ON games (player_id, status, number);
CREATE INDEX ix_games_race_id ON games (race_id) WHERE race_id IS NOT NULL;
CREATE INDEX ix_win_rates_period_board_merit_player_id ON win_rates (period, board, merit, player_id);
CREATE UNIQUE INDEX ix_challenges_game_number ON challenges (game_number);
CREATE INDEX ix_high_scores_game_number ON high_scores (game_number);
CREATE INDEX ix_high_scores_period_board_merit_player_id ON high_scores (period, board, merit, player_id);
CREATE INDEX ix_pairings_device_id ON pairings (device_id);
CREATE INDEX ix_racers_game_number ON racers (game_number);
CREATE INDEX ix_racers_player_id_seen_at ON racers (player_id, seen_at);
CREATE INDEX ix_games_player_id_game_ordinal ON games (player_id, game, ordinal) WHERE ordinal IS NOT NULL;
CREATE INDEX ix_games_player_id_finished_at ON games (player_id, finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX ix_games_player_id_past_day ON games (player_id, past_day) WHERE past_day IS NOT NULL;
CREATE INDEX ix_racers_plan_due_at ON racers (plan_due_at) WHERE plan_due_at IS NOT NULL;
CREATE INDEX ix_racers_player_id_rating_order ON racers (player_id, rating_order) WHERE rating_order IS NOT NULL;
CREATE INDEX ix_offline_keys_player_id ON offline_keys (player_id);
CREATE INDEX ix_puzzles_game_number ON puzzles (game_number);
CREATE INDEX ix_puzzle_tries_player_id_ordinal ON puzzle_tries (player_id, ordinal);
CREATE INDEX ix_puzzle_tries_puzzle_player_id ON puzzle_tries (puzzle, player_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',2);
INSERT INTO "sqlite_sequence" VALUES('devices',2);
INSERT INTO "sqlite_sequence" VALUES('games',8);
COMMIT;
