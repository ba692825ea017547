package org.apache.beam.sdk.io.gcp.pubsub;

/**
 * Stands in for Beam's interface of this name. Serializing a Nexmark configuration loads it, and
 * the real one would bring Google Cloud's clients.
 */
public interface PubsubOptions {}
