CREATE TABLE `gymSessions` (
	`owner` text NOT NULL,
	`name` text NOT NULL,
	`episodeKey` text,
	`token` text,
	`expiresAt` integer NOT NULL,
	PRIMARY KEY(`owner`, `name`)
);
--> statement-breakpoint
CREATE INDEX `gym_sessions_episode` ON `gymSessions` (`owner`,`episodeKey`);--> statement-breakpoint
CREATE INDEX `gym_sessions_expiry` ON `gymSessions` (`expiresAt`);