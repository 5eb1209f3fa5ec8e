// Joins the three members into a set and makes its users. Once they are there, it does nothing.
const secret = (name) => require('fs').readFileSync(`/run/secrets/${name}`, 'utf8').trim();
const admin = db.getSiblingDB('admin');

function logIn() {
  try {
    return admin.auth('root', secret('mongo-root-password')).ok === 1;
  } catch (noSuchUser) {
    return false;
  }
}

function awaitPrimary() {
  while (!admin.hello().isWritablePrimary) sleep(500);
}

if (!admin.hello().setName) {
  // The first member is preferred, so that the users can be made here.
  rs.initiate({_id: 'parley', members: [1, 2, 3].map((i) => ({_id: i, host: `mongo-${i}:27017`, priority: i === 1 ? 2 : 1}))});
}
if (!logIn()) {
  awaitPrimary();
  admin.createUser({user: 'root', pwd: secret('mongo-root-password'), roles: ['root']});
  logIn();
}
awaitPrimary();
if (!admin.getUser('parley')) {
  admin.createUser({user: 'parley', pwd: secret('mongo-password'), roles: [{role: 'readWrite', db: 'parley'}]});
}
