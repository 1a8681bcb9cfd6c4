/** An operator that serves each Greeting from a Deployment, and labels that with its own version. */
package dev.kubesim.samples.upgrade;
