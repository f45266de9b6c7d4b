-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL,
    "image" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    "role" TEXT NOT NULL DEFAULT 'viewer'
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "scope" TEXT,
    "password" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Team" (
    "name" TEXT NOT NULL PRIMARY KEY
);

-- CreateTable
CREATE TABLE "Membership" (
    "userId" TEXT NOT NULL,
    "teamName" TEXT NOT NULL,

    PRIMARY KEY ("userId", "teamName"),
    CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Membership_teamName_fkey" FOREIGN KEY ("teamName") REFERENCES "Team" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Invitation" (
    "secretHash" TEXT NOT NULL PRIMARY KEY,
    "email" TEXT,
    "role" TEXT NOT NULL,
    "teams" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "secretHash" TEXT NOT NULL,
    "scopes" TEXT NOT NULL,
    "userId" TEXT,
    "team" TEXT,
    "createdAt" DATETIME NOT NULL,
    "expiresAt" DATETIME,
    CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Topic" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "brokerId" TEXT,
    "config" TEXT NOT NULL,
    "problem" TEXT,
    "onlyRoutes" BOOLEAN NOT NULL DEFAULT false,
    "carries" TEXT NOT NULL DEFAULT '[]',
    "tiedWith" TEXT
);

-- CreateTable
CREATE TABLE "Partition" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "topicId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "startOffset" BIGINT NOT NULL,
    "endOffset" BIGINT NOT NULL,
    "coverage" TEXT NOT NULL,
    "problem" TEXT,
    "identity" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "bytesPerOffset" REAL,
    "movedAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "recheckedAt" DATETIME,
    "recheckFrom" BIGINT,
    CONSTRAINT "Partition_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Span" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "partitionId" INTEGER NOT NULL,
    "blockStart" BIGINT NOT NULL,
    "side" TEXT NOT NULL,
    "framing" TEXT NOT NULL,
    "schemaRef" TEXT NOT NULL,
    "aborted" BOOLEAN NOT NULL,
    "firstOffset" BIGINT NOT NULL,
    "lastOffset" BIGINT NOT NULL,
    "firstTime" BIGINT NOT NULL,
    "lastTime" BIGINT NOT NULL,
    "count" BIGINT NOT NULL,
    "exact" BOOLEAN NOT NULL,
    "inHeaders" BOOLEAN NOT NULL DEFAULT false,
    "offsets" TEXT NOT NULL DEFAULT '[]',
    CONSTRAINT "Span_partitionId_fkey" FOREIGN KEY ("partitionId") REFERENCES "Partition" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TopicSubject" (
    "topicId" INTEGER NOT NULL,
    "env" TEXT NOT NULL,
    "side" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "seen" BOOLEAN NOT NULL,
    "lastVersion" INTEGER,
    "lastTime" BIGINT,
    "idsInHeaders" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("topicId", "side", "subject"),
    CONSTRAINT "TopicSubject_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Group" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "clientIds" TEXT NOT NULL,
    "members" INTEGER,
    "activeAt" DATETIME NOT NULL,
    "problem" TEXT
);

-- CreateTable
CREATE TABLE "GroupPosition" (
    "groupId" INTEGER NOT NULL,
    "topicId" INTEGER NOT NULL,
    "offsets" TEXT NOT NULL,
    "subjects" TEXT,
    "movedAt" DATETIME NOT NULL,

    PRIMARY KEY ("groupId", "topicId"),
    CONSTRAINT "GroupPosition_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "GroupPosition_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LogUsage" (
    "env" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "day" TEXT NOT NULL,
    "bytes" BIGINT NOT NULL,
    "recheckBytes" BIGINT NOT NULL,

    PRIMARY KEY ("env", "source")
);

-- CreateTable
CREATE TABLE "ContractRevision" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "contract" TEXT NOT NULL,
    "changes" TEXT NOT NULL,
    "owner" TEXT,
    "state" TEXT NOT NULL,
    "reviewId" INTEGER,
    "author" TEXT NOT NULL,
    "reason" TEXT,
    "madeAt" DATETIME NOT NULL,
    "enactedAt" DATETIME
);

-- CreateTable
CREATE TABLE "Service" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "team" TEXT,
    "searchText" TEXT NOT NULL DEFAULT ''
);

-- CreateTable
CREATE TABLE "ServiceVersion" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "serviceId" INTEGER NOT NULL,
    "version" TEXT NOT NULL,
    "manifest" TEXT NOT NULL,
    "publishedAt" DATETIME NOT NULL,
    CONSTRAINT "ServiceVersion_serviceId_fkey" FOREIGN KEY ("serviceId") REFERENCES "Service" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Deployment" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "serviceVersionId" INTEGER NOT NULL,
    "knownBy" TEXT NOT NULL DEFAULT 'deployment',
    "startedAt" DATETIME NOT NULL,
    "replacedAt" DATETIME,
    "undeployedAt" DATETIME,
    CONSTRAINT "Deployment_serviceVersionId_fkey" FOREIGN KEY ("serviceVersionId") REFERENCES "ServiceVersion" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "DeploymentName" (
    "deploymentId" INTEGER NOT NULL,
    "env" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "currentUntil" DATETIME NOT NULL,

    PRIMARY KEY ("deploymentId", "key"),
    CONSTRAINT "DeploymentName_deploymentId_fkey" FOREIGN KEY ("deploymentId") REFERENCES "Deployment" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Claim" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "group" TEXT NOT NULL,
    "serviceId" INTEGER NOT NULL,
    "claimedAt" DATETIME NOT NULL,
    CONSTRAINT "Claim_serviceId_fkey" FOREIGN KEY ("serviceId") REFERENCES "Service" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ClaimSubject" (
    "claimId" INTEGER NOT NULL,
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "uses" TEXT,

    PRIMARY KEY ("claimId", "subject"),
    CONSTRAINT "ClaimSubject_claimId_fkey" FOREIGN KEY ("claimId") REFERENCES "Claim" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Retirement" (
    "env" TEXT NOT NULL,
    "group" TEXT NOT NULL,
    "retiredBy" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "retiredAt" DATETIME NOT NULL,

    PRIMARY KEY ("env", "group")
);

-- CreateTable
CREATE TABLE "Sighting" (
    "env" TEXT NOT NULL,
    "group" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "live" BOOLEAN NOT NULL,
    "published" BOOLEAN NOT NULL,
    "firstSeenAt" DATETIME NOT NULL,

    PRIMARY KEY ("env", "group", "service", "version")
);

-- CreateTable
CREATE TABLE "UnreadConfirmation" (
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "confirmedBy" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "confirmedAt" DATETIME NOT NULL,

    PRIMARY KEY ("env", "subject")
);

-- CreateTable
CREATE TABLE "InventoryDigest" (
    "env" TEXT NOT NULL PRIMARY KEY,
    "revision" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "sequence" INTEGER NOT NULL,
    "madeAt" DATETIME NOT NULL,
    "body" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Notification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "env" TEXT,
    "subject" TEXT,
    "teams" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "details" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Recipient" (
    "notificationId" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "read" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("notificationId", "email"),
    CONSTRAINT "Recipient_notificationId_fkey" FOREIGN KEY ("notificationId") REFERENCES "Notification" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Delivery" (
    "notificationId" TEXT NOT NULL,
    "destination" TEXT NOT NULL,

    PRIMARY KEY ("notificationId", "destination"),
    CONSTRAINT "Delivery_notificationId_fkey" FOREIGN KEY ("notificationId") REFERENCES "Notification" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TestResult" (
    "env" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "passed" BOOLEAN NOT NULL,
    "covers" TEXT NOT NULL,
    "link" TEXT,
    "recordedAt" DATETIME NOT NULL,

    PRIMARY KEY ("service", "version", "env")
);

-- CreateTable
CREATE TABLE "TopicSample" (
    "topicId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "terms" TEXT NOT NULL,
    "cursors" TEXT NOT NULL,
    "records" BIGINT NOT NULL,
    "observations" TEXT NOT NULL,
    "problem" TEXT,
    "sampledAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "FieldSeries" (
    "topicId" INTEGER NOT NULL,
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "windows" TEXT NOT NULL,

    PRIMARY KEY ("topicId", "subject"),
    CONSTRAINT "FieldSeries_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "TopicSample" ("topicId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Drift" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "factor" REAL,
    "partition" INTEGER NOT NULL,
    "offset" BIGINT NOT NULL,
    "beganAt" DATETIME NOT NULL,
    "settledAt" DATETIME NOT NULL,
    "endedAt" DATETIME,
    "chart" TEXT NOT NULL,
    "foundAt" DATETIME NOT NULL,
    "dismissedAt" DATETIME,
    "dismissedBy" TEXT,
    "reason" TEXT,
    "expected" BOOLEAN NOT NULL DEFAULT false
);

-- CreateTable
CREATE TABLE "Queue" (
    "env" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "depth" INTEGER,
    "emptyAt" DATETIME,
    "deadLetterExchange" TEXT,
    "deadLetterQueues" TEXT NOT NULL,
    "feeders" TEXT NOT NULL,

    PRIMARY KEY ("env", "source", "name")
);

-- CreateTable
CREATE TABLE "Review" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "textHash" TEXT,
    "baseHash" TEXT,
    "baseVersion" INTEGER,
    "version" INTEGER,
    "identity" TEXT NOT NULL,
    "asks" TEXT NOT NULL,
    "payload" TEXT,
    "previousId" INTEGER,
    "link" TEXT,
    "openedBy" TEXT NOT NULL,
    "openedAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "ReviewAuthor" (
    "reviewId" INTEGER NOT NULL,
    "email" TEXT NOT NULL,
    "known" BOOLEAN NOT NULL DEFAULT true,

    PRIMARY KEY ("reviewId", "email"),
    CONSTRAINT "ReviewAuthor_reviewId_fkey" FOREIGN KEY ("reviewId") REFERENCES "Review" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ReviewWait" (
    "reviewId" INTEGER NOT NULL,
    "team" TEXT NOT NULL,

    PRIMARY KEY ("reviewId", "team"),
    CONSTRAINT "ReviewWait_reviewId_fkey" FOREIGN KEY ("reviewId") REFERENCES "Review" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Decision" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "reviewId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "signer" TEXT NOT NULL,
    "teams" TEXT NOT NULL,
    "standsInFor" TEXT NOT NULL DEFAULT '[]',
    "findingIds" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "answer" TEXT NOT NULL,
    "notes" TEXT NOT NULL,
    "awaitedVersions" TEXT NOT NULL,
    "decidedAt" DATETIME NOT NULL,
    "revokedAt" DATETIME,
    CONSTRAINT "Decision_reviewId_fkey" FOREIGN KEY ("reviewId") REFERENCES "Review" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ReviewComment" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "reviewId" INTEGER NOT NULL,
    "changeId" TEXT,
    "author" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "writtenAt" DATETIME NOT NULL,
    CONSTRAINT "ReviewComment_reviewId_fkey" FOREIGN KEY ("reviewId") REFERENCES "Review" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Waiver" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "service" TEXT,
    "group" TEXT,
    "field" TEXT,
    "problem" TEXT NOT NULL DEFAULT '',
    "grantedBy" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "grantedAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Check" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "about" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "answer" TEXT NOT NULL,
    "askedBy" TEXT NOT NULL,
    "askedAt" DATETIME NOT NULL,
    "authors" TEXT NOT NULL DEFAULT '[]',
    "breakGlass" TEXT,
    "fingerprint" TEXT,
    "textHash" TEXT,
    "baseHash" TEXT,
    "link" TEXT
);

-- CreateTable
CREATE TABLE "CommitCheck" (
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "textHash" TEXT NOT NULL,
    "checkId" INTEGER NOT NULL,
    "checkedAt" DATETIME NOT NULL,
    "posted" TEXT,

    PRIMARY KEY ("env", "subject", "repository", "commit", "textHash")
);

-- CreateTable
CREATE TABLE "Registration" (
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "findings" TEXT NOT NULL,
    "signedFirst" BOOLEAN NOT NULL,

    PRIMARY KEY ("env", "subject", "version")
);

-- CreateTable
CREATE TABLE "PolicyRecord" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "policy" TEXT NOT NULL,
    "since" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "MarkedChange" (
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "changeId" TEXT NOT NULL,
    "reason" TEXT NOT NULL,

    PRIMARY KEY ("env", "subject", "changeId")
);

-- CreateTable
CREATE TABLE "GuardPass" (
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,

    PRIMARY KEY ("env", "subject", "fingerprint")
);

-- CreateTable
CREATE TABLE "Environment" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "syncRequested" INTEGER NOT NULL DEFAULT 0,
    "syncCompleted" INTEGER NOT NULL DEFAULT 0,
    "syncStartedAt" DATETIME,
    "syncEndedAt" DATETIME,
    "syncError" TEXT,
    "baselineAt" DATETIME
);

-- CreateTable
CREATE TABLE "SourceStatus" (
    "env" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "evidenceAt" DATETIME,
    "attemptedAt" DATETIME NOT NULL,
    "error" TEXT,
    "unreadSubjects" TEXT NOT NULL DEFAULT '[]',
    "listsAllGroups" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("env", "source")
);

-- CreateTable
CREATE TABLE "SchemaText" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "format" TEXT NOT NULL,
    "schema" TEXT NOT NULL,
    "references" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Subject" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "mode" TEXT NOT NULL,
    "modeInherited" BOOLEAN NOT NULL,
    "modeReadAt" DATETIME,
    "staleSince" DATETIME,
    "deleted" BOOLEAN NOT NULL,
    "latestVersion" INTEGER NOT NULL,
    "versionCount" INTEGER NOT NULL,
    "problem" TEXT,
    "searchText" TEXT NOT NULL,
    "owner" TEXT,
    "changedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "SchemaVersion" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "subjectId" INTEGER NOT NULL,
    "env" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "schemaId" INTEGER,
    "guid" TEXT,
    "deleted" BOOLEAN NOT NULL,
    "format" TEXT NOT NULL,
    "textHash" TEXT NOT NULL,
    "fingerprint" TEXT,
    "problem" TEXT,
    "metadata" TEXT,
    "firstSeenAt" DATETIME NOT NULL,
    "approval" TEXT NOT NULL,
    CONSTRAINT "SchemaVersion_subjectId_fkey" FOREIGN KEY ("subjectId") REFERENCES "Subject" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "VersionReference" (
    "fromId" INTEGER NOT NULL,
    "env" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "version" INTEGER NOT NULL,

    PRIMARY KEY ("fromId", "name"),
    CONSTRAINT "VersionReference_fromId_fkey" FOREIGN KEY ("fromId") REFERENCES "SchemaVersion" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CheckedText" (
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "textHash" TEXT NOT NULL,

    PRIMARY KEY ("env", "subject", "fingerprint")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "sequence" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" DATETIME NOT NULL,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "env" TEXT,
    "subject" TEXT,
    "summary" TEXT NOT NULL,
    "details" TEXT NOT NULL,
    "hash" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "AuditHead" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sequence" INTEGER NOT NULL,
    "hash" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Lock" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "taken" BOOLEAN NOT NULL
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Job" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    "dueAt" DATETIME NOT NULL,
    "running" BOOLEAN NOT NULL DEFAULT false,
    "attempts" INTEGER NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "Lease" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "holder" TEXT NOT NULL,
    "until" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "TopicDigest" (
    "topicId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "searchText" TEXT NOT NULL,
    "revision" TEXT NOT NULL,
    "partitions" INTEGER NOT NULL,
    "groups" INTEGER NOT NULL,
    "records" BIGINT NOT NULL,
    "offsets" BIGINT NOT NULL,
    "unread" BIGINT NOT NULL,
    "problem" TEXT,
    "framing" TEXT NOT NULL,
    "versions" TEXT NOT NULL,
    "retention" TEXT NOT NULL,
    "poison" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "LogCoverage" (
    "env" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "topics" INTEGER NOT NULL,
    "unreadable" INTEGER NOT NULL,
    "offsets" BIGINT NOT NULL,
    "unread" BIGINT NOT NULL,

    PRIMARY KEY ("env", "source")
);

-- CreateTable
CREATE TABLE "PoisonWatch" (
    "topicId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "causes" TEXT NOT NULL,
    "records" BIGINT NOT NULL,
    "foundAt" DATETIME,
    "stuck" TEXT,
    "revision" TEXT NOT NULL,
    "dueAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "DeadLetterWatch" (
    "env" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "behind" TEXT,
    "readers" TEXT NOT NULL,
    "depth" BIGINT NOT NULL,
    "ends" BIGINT NOT NULL,
    "arrivals" TEXT NOT NULL,
    "since" DATETIME NOT NULL,
    "grewAt" DATETIME,

    PRIMARY KEY ("env", "topic")
);

-- CreateTable
CREATE TABLE "SubjectWatch" (
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "watchedAt" DATETIME NOT NULL,
    "changedAt" DATETIME,
    "groups" BIGINT NOT NULL,
    "dueAt" DATETIME,

    PRIMARY KEY ("env", "subject")
);

-- CreateTable
CREATE TABLE "Trouble" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "serviceVersion" TEXT,
    "team" TEXT,
    "group" TEXT,
    "reasons" TEXT NOT NULL,
    "since" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Deprecation" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "replacement" TEXT,
    "targetDate" TEXT,
    "note" TEXT,
    "deprecatedBy" TEXT NOT NULL,
    "deprecatedAt" DATETIME NOT NULL,
    "searchText" TEXT NOT NULL,
    "state" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "BlockerCount" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "deprecationId" INTEGER NOT NULL,
    "at" DATETIME NOT NULL,
    "blocking" INTEGER NOT NULL,
    "unknown" INTEGER NOT NULL,
    CONSTRAINT "BlockerCount_deprecationId_fkey" FOREIGN KEY ("deprecationId") REFERENCES "Deprecation" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "UnusedField" (
    "env" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "searchText" TEXT NOT NULL,
    "requiredBy" INTEGER NOT NULL,

    PRIMARY KEY ("env", "subject", "field")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_secretHash_key" ON "ApiToken"("secretHash");

-- CreateIndex
CREATE UNIQUE INDEX "Topic_env_name_source_key" ON "Topic"("env", "name", "source");

-- CreateIndex
CREATE UNIQUE INDEX "Partition_topicId_number_key" ON "Partition"("topicId", "number");

-- CreateIndex
CREATE INDEX "Span_partitionId_blockStart_idx" ON "Span"("partitionId", "blockStart");

-- CreateIndex
CREATE INDEX "Span_exact_partitionId_idx" ON "Span"("exact", "partitionId");

-- CreateIndex
CREATE INDEX "TopicSubject_env_subject_idx" ON "TopicSubject"("env", "subject");

-- CreateIndex
CREATE INDEX "Group_env_problem_idx" ON "Group"("env", "problem");

-- CreateIndex
CREATE UNIQUE INDEX "Group_env_name_source_key" ON "Group"("env", "name", "source");

-- CreateIndex
CREATE INDEX "GroupPosition_topicId_idx" ON "GroupPosition"("topicId");

-- CreateIndex
CREATE INDEX "ContractRevision_env_state_idx" ON "ContractRevision"("env", "state");

-- CreateIndex
CREATE INDEX "ContractRevision_reviewId_idx" ON "ContractRevision"("reviewId");

-- CreateIndex
CREATE UNIQUE INDEX "ContractRevision_env_subject_revision_key" ON "ContractRevision"("env", "subject", "revision");

-- CreateIndex
CREATE UNIQUE INDEX "Service_name_key" ON "Service"("name");

-- CreateIndex
CREATE UNIQUE INDEX "ServiceVersion_serviceId_version_key" ON "ServiceVersion"("serviceId", "version");

-- CreateIndex
CREATE INDEX "Deployment_env_serviceVersionId_idx" ON "Deployment"("env", "serviceVersionId");

-- CreateIndex
CREATE INDEX "Deployment_serviceVersionId_idx" ON "Deployment"("serviceVersionId");

-- CreateIndex
CREATE INDEX "Deployment_env_replacedAt_idx" ON "Deployment"("env", "replacedAt");

-- CreateIndex
CREATE INDEX "DeploymentName_env_key_currentUntil_idx" ON "DeploymentName"("env", "key", "currentUntil");

-- CreateIndex
CREATE INDEX "Claim_serviceId_idx" ON "Claim"("serviceId");

-- CreateIndex
CREATE UNIQUE INDEX "Claim_env_group_key" ON "Claim"("env", "group");

-- CreateIndex
CREATE INDEX "ClaimSubject_env_subject_idx" ON "ClaimSubject"("env", "subject");

-- CreateIndex
CREATE INDEX "Sighting_env_service_idx" ON "Sighting"("env", "service");

-- CreateIndex
CREATE INDEX "Recipient_email_at_idx" ON "Recipient"("email", "at");

-- CreateIndex
CREATE INDEX "Recipient_email_read_idx" ON "Recipient"("email", "read");

-- CreateIndex
CREATE INDEX "TopicSample_env_topic_idx" ON "TopicSample"("env", "topic");

-- CreateIndex
CREATE INDEX "FieldSeries_env_subject_idx" ON "FieldSeries"("env", "subject");

-- CreateIndex
CREATE INDEX "Drift_env_dismissedAt_idx" ON "Drift"("env", "dismissedAt");

-- CreateIndex
CREATE INDEX "Drift_env_subject_field_idx" ON "Drift"("env", "subject", "field");

-- CreateIndex
CREATE INDEX "Queue_env_name_idx" ON "Queue"("env", "name");

-- CreateIndex
CREATE INDEX "Review_env_state_updatedAt_idx" ON "Review"("env", "state", "updatedAt");

-- CreateIndex
CREATE INDEX "Review_env_updatedAt_idx" ON "Review"("env", "updatedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Review_env_subject_kind_identity_key" ON "Review"("env", "subject", "kind", "identity");

-- CreateIndex
CREATE INDEX "ReviewAuthor_email_idx" ON "ReviewAuthor"("email");

-- CreateIndex
CREATE INDEX "ReviewWait_team_idx" ON "ReviewWait"("team");

-- CreateIndex
CREATE INDEX "Decision_reviewId_idx" ON "Decision"("reviewId");

-- CreateIndex
CREATE INDEX "ReviewComment_reviewId_idx" ON "ReviewComment"("reviewId");

-- CreateIndex
CREATE INDEX "Waiver_env_subject_idx" ON "Waiver"("env", "subject");

-- CreateIndex
CREATE INDEX "Check_env_about_idx" ON "Check"("env", "about");

-- CreateIndex
CREATE INDEX "CommitCheck_env_checkedAt_idx" ON "CommitCheck"("env", "checkedAt");

-- CreateIndex
CREATE INDEX "PolicyRecord_env_since_idx" ON "PolicyRecord"("env", "since");

-- CreateIndex
CREATE INDEX "Subject_env_modeReadAt_idx" ON "Subject"("env", "modeReadAt");

-- CreateIndex
CREATE INDEX "Subject_env_owner_idx" ON "Subject"("env", "owner");

-- CreateIndex
CREATE INDEX "Subject_env_problem_idx" ON "Subject"("env", "problem");

-- CreateIndex
CREATE UNIQUE INDEX "Subject_env_name_key" ON "Subject"("env", "name");

-- CreateIndex
CREATE INDEX "SchemaVersion_env_schemaId_idx" ON "SchemaVersion"("env", "schemaId");

-- CreateIndex
CREATE INDEX "SchemaVersion_env_guid_idx" ON "SchemaVersion"("env", "guid");

-- CreateIndex
CREATE INDEX "SchemaVersion_env_approval_idx" ON "SchemaVersion"("env", "approval");

-- CreateIndex
CREATE UNIQUE INDEX "SchemaVersion_subjectId_version_key" ON "SchemaVersion"("subjectId", "version");

-- CreateIndex
CREATE INDEX "VersionReference_env_subject_version_idx" ON "VersionReference"("env", "subject", "version");

-- CreateIndex
CREATE INDEX "AuditEntry_action_sequence_idx" ON "AuditEntry"("action", "sequence");

-- CreateIndex
CREATE INDEX "AuditEntry_actor_sequence_idx" ON "AuditEntry"("actor", "sequence");

-- CreateIndex
CREATE INDEX "AuditEntry_env_sequence_idx" ON "AuditEntry"("env", "sequence");

-- CreateIndex
CREATE INDEX "AuditEntry_subject_sequence_idx" ON "AuditEntry"("subject", "sequence");

-- CreateIndex
CREATE INDEX "AuditEntry_at_sequence_idx" ON "AuditEntry"("at", "sequence");

-- CreateIndex
CREATE INDEX "Job_name_key_idx" ON "Job"("name", "key");

-- CreateIndex
CREATE INDEX "Job_dueAt_idx" ON "Job"("dueAt");

-- CreateIndex
CREATE INDEX "TopicDigest_env_name_source_idx" ON "TopicDigest"("env", "name", "source");

-- CreateIndex
CREATE INDEX "TopicDigest_env_records_topicId_idx" ON "TopicDigest"("env", "records", "topicId");

-- CreateIndex
CREATE INDEX "TopicDigest_env_groups_idx" ON "TopicDigest"("env", "groups");

-- CreateIndex
CREATE INDEX "TopicDigest_env_poison_idx" ON "TopicDigest"("env", "poison");

-- CreateIndex
CREATE INDEX "TopicDigest_env_unread_idx" ON "TopicDigest"("env", "unread");

-- CreateIndex
CREATE INDEX "TopicDigest_env_problem_idx" ON "TopicDigest"("env", "problem");

-- CreateIndex
CREATE INDEX "TopicDigest_env_framing_idx" ON "TopicDigest"("env", "framing");

-- CreateIndex
CREATE INDEX "PoisonWatch_env_foundAt_idx" ON "PoisonWatch"("env", "foundAt");

-- CreateIndex
CREATE INDEX "DeadLetterWatch_env_grewAt_idx" ON "DeadLetterWatch"("env", "grewAt");

-- CreateIndex
CREATE INDEX "SubjectWatch_env_dueAt_idx" ON "SubjectWatch"("env", "dueAt");

-- CreateIndex
CREATE INDEX "SubjectWatch_env_watchedAt_idx" ON "SubjectWatch"("env", "watchedAt");

-- CreateIndex
CREATE INDEX "Trouble_env_subject_idx" ON "Trouble"("env", "subject");

-- CreateIndex
CREATE INDEX "Trouble_env_since_idx" ON "Trouble"("env", "since");

-- CreateIndex
CREATE INDEX "Deprecation_env_state_idx" ON "Deprecation"("env", "state");

-- CreateIndex
CREATE UNIQUE INDEX "Deprecation_env_subject_field_key" ON "Deprecation"("env", "subject", "field");

-- CreateIndex
CREATE INDEX "BlockerCount_deprecationId_id_idx" ON "BlockerCount"("deprecationId", "id");
