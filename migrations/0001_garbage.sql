CREATE TABLE `garbage` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `objectCounts` (
	`owner` text PRIMARY KEY NOT NULL,
	`count` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `objects` ADD `allocationId` text;--> statement-breakpoint
CREATE UNIQUE INDEX `objects_allocationId_unique` ON `objects` (`allocationId`);--> statement-breakpoint
CREATE INDEX `runs_pack` ON `runs` (`pack`) WHERE pack IS NOT NULL;--> statement-breakpoint
CREATE TRIGGER `holds_deleted` AFTER DELETE ON `holds`
WHEN NOT EXISTS (SELECT 1 FROM `holds` WHERE `key` = old.`key`)
BEGIN INSERT INTO `garbage` (`key`) VALUES (old.`key`); END;--> statement-breakpoint
CREATE TRIGGER `runs_deleted` AFTER DELETE ON `runs`
WHEN old.`pack` IS NOT NULL AND NOT EXISTS (SELECT 1 FROM `runs` WHERE `pack` = old.`pack`)
BEGIN INSERT INTO `garbage` (`key`) VALUES (old.`pack`); END;--> statement-breakpoint
CREATE TRIGGER `runs_replaced` AFTER UPDATE OF `pack` ON `runs`
WHEN old.`pack` IS NOT NULL AND NOT EXISTS (SELECT 1 FROM `runs` WHERE `pack` = old.`pack`)
BEGIN INSERT INTO `garbage` (`key`) VALUES (old.`pack`); END;--> statement-breakpoint
CREATE TRIGGER `templates_deleted` AFTER DELETE ON `templates`
BEGIN
  DELETE FROM `holds` WHERE `holder` = 'template:' || old.`id`;
  INSERT INTO `garbage` (`key`) VALUES ('templates/' || old.`id`);
END;--> statement-breakpoint
INSERT INTO `objectCounts` SELECT `owner`, count(*) FROM `objects` GROUP BY `owner`;--> statement-breakpoint
CREATE TRIGGER `objects_inserted` AFTER INSERT ON `objects`
BEGIN
  INSERT INTO `objectCounts` VALUES (new.`owner`, 1) ON CONFLICT (`owner`) DO UPDATE SET `count` = `count` + 1;
END;--> statement-breakpoint
CREATE TRIGGER `objects_deleted` AFTER DELETE ON `objects`
BEGIN UPDATE `objectCounts` SET `count` = `count` - 1 WHERE `owner` = old.`owner`; END;
