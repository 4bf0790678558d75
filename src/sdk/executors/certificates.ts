import { createHash, generateKeyPairSync, type KeyObject, randomBytes, sign, X509Certificate } from "node:crypto";
import { createSecureContext, type SecureContext } from "node:tls";
import { AsnConvert, OctetString } from "@peculiar/asn1-schema";
import * as x509 from "@peculiar/asn1-x509";

// A certificate authority made for this process, so that the gateway can answer as `https://slack.com`. Only executed
// code is told to trust it, and its key never leaves memory.

const DAY_MS = 86_400_000;
const CACHED_HOSTS = 200;
const AUTHORITY_NAME = "Agent Diff executor";
const COMMON_NAME = "2.5.4.3";
const ECDSA_WITH_SHA256 = new x509.AlgorithmIdentifier({ algorithm: "1.2.840.10045.4.3.2" });

const authorityKeys = generateKeyPairSync("ec", { namedCurve: "P-256" });
const hostKeys = generateKeyPairSync("ec", { namedCurve: "P-256" });
const authorityKeyId = createHash("sha1").update(exportDer(authorityKeys.publicKey)).digest();
const contexts = new Map<string, SecureContext>();

// Python 3.13 and later reject a chain that lacks the key usage or the key identifiers.
export const authorityCertificate: string = issueCertificate(AUTHORITY_NAME, authorityKeys.publicKey, [
  createExtension(x509.id_ce_basicConstraints, new x509.BasicConstraints({ cA: true }), true),
  createExtension(x509.id_ce_keyUsage, new x509.KeyUsage(x509.KeyUsageFlags.keyCertSign), true),
  createExtension(x509.id_ce_subjectKeyIdentifier, new x509.SubjectKeyIdentifier(authorityKeyId)),
]);

export function getSecureContext(host: string): SecureContext {
  if (contexts.size >= CACHED_HOSTS) contexts.clear();
  return contexts.getOrInsertComputed(host, createHostContext);
}

function createHostContext(host: string): SecureContext {
  const keyIdentifier = new x509.KeyIdentifier(authorityKeyId);
  const cert = issueCertificate("Agent Diff gateway", hostKeys.publicKey, [
    createExtension(
      x509.id_ce_subjectAltName,
      new x509.SubjectAlternativeName([new x509.GeneralName({ dNSName: host })]),
    ),
    createExtension(x509.id_ce_extKeyUsage, new x509.ExtendedKeyUsage([x509.id_kp_serverAuth])),
    createExtension(x509.id_ce_authorityKeyIdentifier, new x509.AuthorityKeyIdentifier({ keyIdentifier })),
  ]);
  const key = hostKeys.privateKey.export({ type: "pkcs8", format: "pem" });
  // Naming `ca` spares Node the loading of its root store.
  return createSecureContext({ cert, key, ca: authorityCertificate });
}

function issueCertificate(subject: string, publicKey: KeyObject, extensions: x509.Extension[]): string {
  const tbsCertificate = new x509.TBSCertificate({
    version: x509.Version.v3,
    // The first byte keeps the number positive and its encoding minimal.
    serialNumber: Uint8Array.of(1, ...randomBytes(15)).buffer,
    signature: ECDSA_WITH_SHA256,
    issuer: createName(AUTHORITY_NAME),
    subject: createName(subject),
    validity: new x509.Validity({
      notBefore: new Date(Date.now() - DAY_MS),
      notAfter: new Date(Date.now() + 365 * DAY_MS),
    }),
    subjectPublicKeyInfo: AsnConvert.parse(exportDer(publicKey), x509.SubjectPublicKeyInfo),
    extensions: new x509.Extensions(extensions),
  });
  const signature = sign("sha256", Buffer.from(AsnConvert.serialize(tbsCertificate)), authorityKeys.privateKey);
  const certificate = new x509.Certificate({
    tbsCertificate,
    signatureAlgorithm: ECDSA_WITH_SHA256,
    signatureValue: Uint8Array.from(signature).buffer,
  });
  return new X509Certificate(Buffer.from(AsnConvert.serialize(certificate))).toString();
}

function createExtension(extnID: string, value: object, critical = false): x509.Extension {
  return new x509.Extension({ extnID, critical, extnValue: new OctetString(AsnConvert.serialize(value)) });
}

function createName(utf8String: string): x509.Name {
  const value = new x509.AttributeValue({ utf8String });
  const attribute = new x509.AttributeTypeAndValue({ type: COMMON_NAME, value });
  return new x509.Name([new x509.RelativeDistinguishedName([attribute])]);
}

function exportDer(publicKey: KeyObject): Buffer {
  return publicKey.export({ type: "spki", format: "der" });
}
