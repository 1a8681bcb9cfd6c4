package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.json.JsonObject;

/** A successful outcome, before it is put in the form that the client asked for. */
record Answer(int code, JsonObject body) {}
