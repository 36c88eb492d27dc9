// Why a message became a poison message or a dead letter, or what a negative receipt reports.

const FAILURES = {
  EXPIRED: 'Its time ran out before anyone received it.',
  TOO_MANY_ATTEMPTS: 'Its delivery failed as often as its queue allows.',
  REJECTED: 'Its receiver rejected it.',
  QUEUE_PURGED: 'Its queue was purged.',
  QUEUE_DELETED: 'Its queue was deleted.',
  BAD_DESTINATION: 'The peer has no such queue.',
  PURGED_ON_THE_WAY: 'Its outgoing queue was purged.',
  REACH_TIMEOUT: 'Its time ran out before it reached its queue.',
  ACCESS_DENIED: 'This queue manager may not send to that queue of the peer.',
  TOO_MANY_HOPS: 'It crossed 16 links, so the routes may form a loop.',
  NOT_AUTHENTICATED: 'Its queue needs a login at the send and on every link.',
  NOT_ENCRYPTED: 'Its queue needs encryption at the send and on every link.',
  NOT_TRANSACTIONAL_QUEUE: 'It was sent in a transaction to a non-transactional queue.',
  NOT_TRANSACTIONAL_MESSAGE: 'It was sent outside a transaction to a transactional queue.',
  TOO_LARGE: "It is over the peer's limit, or larger than a whole quota.",
  UNCONFIRMED: 'It was purged after it had been transmitted, so it may have arrived.',
};

export const isFailure = (reason) => Object.hasOwn(FAILURES, reason);

export const explain = (reason) => FAILURES[reason];
