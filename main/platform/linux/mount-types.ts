import type { Provider } from '../../../shared/model/cloud.ts';
import type { Mount } from '../volume.ts';

const words = (text: string) => text.split(/\s+/);

const VIRTUAL = words(`autofs binder binfmt_misc bpf cgroup cgroup2 configfs debugfs devpts devtmpfs efivarfs fuse.lxcfs
  fuse.portal fusectl hugetlbfs mqueue nfsd nsfs proc pstore resctrl rpc_pipefs securityfs selinuxfs sysfs tracefs`);

const NETWORK =
  words(`9p afs beegfs ceph cifs coda fuse.ceph-fuse fuse.curlftpfs fuse.glusterfs fuse.smbnetfs fuse.sshfs gpfs
  lustre nfs nfs4 pvfs2 smb3 vboxsf`);

const OTHER_CLOUD =
  words(`blobfuse blobfuse2 gcsfuse geesefs goofys gvfsd-fuse juicefs kbfs kio-fuse mountpoint-s3 pcloud.fs
  s3fs seadrive`);

function cloudProvider(program: string): Provider | null {
  if (program === 'rclone') return 'rclone';
  if (program === 'onedriver') return 'onedrive';
  if (program === 'google-drive-ocamlfuse') return 'google-drive';
  // davfs2 names only the address that it serves.
  return OTHER_CLOUD.includes(program) || /^https?:/.test(program) ? 'other' : null;
}

/** Linux has no placeholder flag and cloud mounts invent their block counts, so the type is all there is to go by. */
export function classifyMount(type: string, source: string): Pick<Mount, 'kind' | 'provider'> {
  if (VIRTUAL.includes(type)) return { kind: 'virtual', provider: null };
  if (NETWORK.includes(type)) return { kind: 'network', provider: null };
  if (!/^(fuse|fuseblk|virtiofs)(\.|$)/.test(type)) return { kind: 'local', provider: null };
  const provider = cloudProvider((type === 'fuse' ? source : type.slice('fuse.'.length)).toLowerCase());
  return { kind: provider ? 'cloud' : 'fuse', provider };
}
