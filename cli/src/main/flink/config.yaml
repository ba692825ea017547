# Flink's settings unless FLINK_CONF_DIR names others. Its local cluster runs any job that it is
# sent, so it listens on loopback alone.
rest.bind-address: 127.0.0.1
jobmanager.bind-host: 127.0.0.1
taskmanager.bind-host: 127.0.0.1
# A cluster that does not answer is reported after seconds, not after a minute.
rest.retry.max-attempts: 5
rest.retry.delay: 1 s
