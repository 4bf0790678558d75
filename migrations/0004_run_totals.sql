CREATE TABLE `expiredEnvironments` (
	`id` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `runCounts` (
	`owner` text NOT NULL,
	`suiteId` text NOT NULL,
	`agentName` text NOT NULL,
	`services` text NOT NULL,
	`status` text NOT NULL,
	`customSpec` integer NOT NULL,
	`runCount` integer NOT NULL,
	`rewardSum` integer NOT NULL,
	PRIMARY KEY(`owner`, `suiteId`, `agentName`, `services`, `status`, `customSpec`)
);
--> statement-breakpoint
CREATE TABLE `templateReferences` (
	`testSetId` text NOT NULL,
	`template` text NOT NULL,
	`service` text NOT NULL,
	PRIMARY KEY(`testSetId`, `template`, `service`)
);
--> statement-breakpoint
CREATE INDEX `template_references_template` ON `templateReferences` (`template`);--> statement-breakpoint
CREATE INDEX `runs_test_id` ON `runs` (`owner`,(summary ->> 'test_id'),`position`) WHERE (summary ->> 'test_id') IS NOT NULL;--> statement-breakpoint
CREATE INDEX `runs_suiteId` ON `runs` (`owner`,(summary ->> 'suiteId'),`position`) WHERE (summary ->> 'suiteId') IS NOT NULL;--> statement-breakpoint
CREATE INDEX `runs_agentName` ON `runs` (`owner`,(summary ->> 'agentName'),`position`) WHERE (summary ->> 'agentName') IS NOT NULL;--> statement-breakpoint
INSERT INTO `templateReferences`
SELECT DISTINCT `suiteId`, value ->> 'template', value ->> 'service' FROM `tests`, json_each(`document`, '$.templates');--> statement-breakpoint
UPDATE `runs` SET `summary` = json_insert(
  json_patch(`summary`, json_object('suiteId', `suites`.`id`, 'test_id', `tests`.`document` ->> 'test_id')),
  '$.suite', `suites`.`name`)
FROM `tests` JOIN `suites` ON `suites`.`testSetId` = `tests`.`suiteId` WHERE `tests`.`id` = `runs`.`testId`;--> statement-breakpoint
INSERT INTO `runCounts` SELECT `runs`.`owner`, coalesce(`runs`.`summary` ->> 'suiteId', ''), coalesce(`runs`.`summary` ->> 'agentName', ''),
    `runs`.`summary` ->> 'services', `runs`.`status`, coalesce(`runs`.`summary` ->> 'customSpec', 0),
    count(*), sum(coalesce(round((`runs`.`summary` ->> 'reward') * 1e9), 0))
FROM `runs` GROUP BY 1, 2, 3, 4, 5, 6;--> statement-breakpoint
CREATE TRIGGER `runs_count_inserted` AFTER INSERT ON `runs`
BEGIN
  INSERT INTO `runCounts` VALUES (new.`owner`, coalesce(new.`summary` ->> 'suiteId', ''), coalesce(new.`summary` ->> 'agentName', ''),
    new.`summary` ->> 'services', new.`status`, coalesce(new.`summary` ->> 'customSpec', 0),
    1, coalesce(round((new.`summary` ->> 'reward') * 1e9), 0))
  ON CONFLICT DO UPDATE SET `runCount` = `runCount` + excluded.`runCount`, `rewardSum` = `rewardSum` + excluded.`rewardSum`;
END;--> statement-breakpoint
CREATE TRIGGER `runs_count_updated` AFTER UPDATE OF `status`, `summary` ON `runs`
BEGIN
  INSERT INTO `runCounts` VALUES (new.`owner`, coalesce(new.`summary` ->> 'suiteId', ''), coalesce(new.`summary` ->> 'agentName', ''),
    new.`summary` ->> 'services', new.`status`, coalesce(new.`summary` ->> 'customSpec', 0),
    1, coalesce(round((new.`summary` ->> 'reward') * 1e9), 0))
  ON CONFLICT DO UPDATE SET `runCount` = `runCount` + excluded.`runCount`, `rewardSum` = `rewardSum` + excluded.`rewardSum`;
  INSERT INTO `runCounts` VALUES (old.`owner`, coalesce(old.`summary` ->> 'suiteId', ''), coalesce(old.`summary` ->> 'agentName', ''),
    old.`summary` ->> 'services', old.`status`, coalesce(old.`summary` ->> 'customSpec', 0),
    -1, -coalesce(round((old.`summary` ->> 'reward') * 1e9), 0))
  ON CONFLICT DO UPDATE SET `runCount` = `runCount` + excluded.`runCount`, `rewardSum` = `rewardSum` + excluded.`rewardSum`;
END;--> statement-breakpoint
CREATE TRIGGER `runs_count_deleted` AFTER DELETE ON `runs`
BEGIN
  INSERT INTO `runCounts` VALUES (old.`owner`, coalesce(old.`summary` ->> 'suiteId', ''), coalesce(old.`summary` ->> 'agentName', ''),
    old.`summary` ->> 'services', old.`status`, coalesce(old.`summary` ->> 'customSpec', 0),
    -1, -coalesce(round((old.`summary` ->> 'reward') * 1e9), 0))
  ON CONFLICT DO UPDATE SET `runCount` = `runCount` + excluded.`runCount`, `rewardSum` = `rewardSum` + excluded.`rewardSum`;
END;--> statement-breakpoint
CREATE TRIGGER `run_counts_emptied` AFTER UPDATE ON `runCounts` WHEN new.`runCount` = 0
BEGIN DELETE FROM `runCounts` WHERE rowid = new.rowid; END;
