CREATE TABLE `imports` (
	`id` text PRIMARY KEY NOT NULL,
	`updatedAt` integer NOT NULL
);
--> statement-breakpoint
DROP INDEX `tests_id_unique`;--> statement-breakpoint
CREATE UNIQUE INDEX `tests_id` ON `tests` (`id`,`suiteId`);--> statement-breakpoint
ALTER TABLE `suites` ADD `testSetId` text DEFAULT '' NOT NULL;--> statement-breakpoint
CREATE INDEX `suites_test_set` ON `suites` (`testSetId`);--> statement-breakpoint
ALTER TABLE `templates` ADD `importId` text;--> statement-breakpoint
CREATE INDEX `templates_import` ON `templates` (`importId`,`name`) WHERE importId IS NOT NULL;--> statement-breakpoint
CREATE INDEX `holds_sha256` ON `holds` (`holder`,`sha256`);--> statement-breakpoint
UPDATE `suites` SET `testSetId` = `id`;
